import { createServer } from "node:http";
import jsonServer from "json-server";
import fakeRest from "ra-data-fakerest";
import jsonServerProvider from "ra-data-json-server";
import simpleRestProvider from "ra-data-simple-rest";
import { onTestFinished } from "vitest";

async function listen(handler) {
  const server = createServer(handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

// Each gives a provider, and `rows`, which reads what the server holds without going through it.

export function onFakeRest(data) {
  const provider = fakeRest(structuredClone(data));
  const database = window._database;
  return { provider, rows: (name) => database.getCollection(name).items };
}

export async function onJsonServer(data) {
  const router = jsonServer.router(structuredClone(data));
  const url = await listen(jsonServer.create().use(router));
  return { provider: jsonServerProvider(url), rows: (name) => router.db.get(name).value() };
}

/**
 * A strict server of the simple REST dialect. It compares by type, ignores operators and `q`,
 * caps a page at 100, answers `getMany` with at most 10 records, and its PUT replaces the record.
 */
export async function onSimpleRest(data, intercept = async () => undefined) {
  const tables = structuredClone(data);
  const requests = [];

  function answer(method, { pathname, searchParams }, body) {
    const [, name, id] = pathname.split("/").map(decodeURIComponent);
    const rows = tables[name];
    if (method === "POST") {
      rows.push({ id: 9_000 + rows.length, ...body });
      return [201, rows.at(-1)];
    }
    if (id === undefined) return list(rows, searchParams);
    const index = rows.findIndex((row) => String(row.id) === id);
    if (index < 0) return [404, { message: "Not found" }];
    if (method === "PUT") rows[index] = body;
    return [200, method === "DELETE" ? rows.splice(index, 1)[0] : rows[index]];
  }

  const url = await listen(async (request, response) => {
    const text = (await request.toArray()).join("");
    const sent = {
      method: request.method,
      url: new URL(request.url, url),
      body: text && JSON.parse(text),
    };
    requests.push(sent);
    const [status, json, headers] =
      (await intercept(sent, request)) ?? answer(sent.method, sent.url, sent.body);
    response.writeHead(status, headers).end(JSON.stringify(json));
  });
  return { provider: simpleRestProvider(url), rows: (name) => tables[name], requests };
}

function list(rows, params) {
  const [filter, [field, order], [from, to]] = [
    ["filter", {}],
    ["sort", ["id", "ASC"]],
    ["range", [0, 9]],
  ].map(([key, fallback]) => JSON.parse(params.get(key)) ?? fallback);
  const direction = order === "ASC" ? 1 : -1;
  const matches = rows
    .filter((row) =>
      Object.entries(filter).every(([key, it]) => !(key in row) || [it].flat().includes(row[key])),
    )
    .sort((a, b) => direction * (a[field] < b[field] ? -1 : Number(a[field] > b[field])));
  const page = matches.slice(from, Math.min(to + 1, from + 100));
  return [200, page, { "Content-Range": `items ${from}-${to}/${matches.length}` }];
}

/** A provider that says only whether there is a next page. */
function withPageInfo(data) {
  const { provider, rows } = onFakeRest(data);
  async function getList(name, params) {
    const { data: page, total } = await provider.getList(name, params);
    const { page: number, perPage } = params.pagination;
    const pageInfo = { hasNextPage: number * perPage < total, hasPreviousPage: number > 1 };
    return { data: page, pageInfo };
  }
  return { provider: { ...provider, getList }, rows };
}

export const SERVERS = [
  ["ra-data-fakerest", onFakeRest],
  ["json-server", onJsonServer],
  ["ra-data-simple-rest", onSimpleRest],
  ["a provider with pageInfo", withPageInfo],
];
