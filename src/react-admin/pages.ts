import type { CreatePathParams, ResourceDefinition } from "ra-core";
import { decode, type Page, pathnameOf, queryOf } from "../dom/pages/paths.js";
import { type AdminAction, denial, mayDo, type Rule, ruleFor } from "./access.js";
import { isListed, isListedKey } from "./filters.js";
import { getRecord } from "./getRecords.js";
import type { AdminResource } from "./options.js";
import type { Table } from "./Table.js";

export type Rules = Record<AdminAction, Rule>;

/** The pages that a `<Resource>` has, and that the person may open. */
export function pagesOf(
  { name, hasList, hasCreate, hasEdit, hasShow }: ResourceDefinition,
  rules: Rules,
  createPath: (params: CreatePathParams) => string,
): Page[] {
  const list = createPath({ resource: name, type: "list" });
  const pages: [AdminAction, boolean | undefined, Page][] = [
    ["list", hasList, { path: list, desc: `The list of ${name}` }],
    ["create", hasCreate, { path: `${list}/create`, desc: `A form that adds to ${name}` }],
    ["edit", hasEdit, { path: `${list}/:id`, desc: `One of the ${name}, in a form` }],
    ["show", hasShow, { path: `${list}/:id/show`, desc: `One of the ${name}` }],
  ];
  return pages.flatMap(([action, exists, page]) => (exists && rules[action].isAllowed ? page : []));
}

/** Why `open_page` may not open a path below a resource. */
export async function pageDenial(
  path: string,
  tables: ReadonlyMap<string, Table>,
): Promise<string | undefined> {
  // Routers decode a path, and ignore its case.
  const segments = pathnameOf(path).split("/").map(decode);
  for (const [list, table] of tables) {
    const start = list.split("/");
    if (!start.every((it, index) => it.toLowerCase() === segments[index]?.toLowerCase())) continue;
    const hidden = hiddenFieldIn(queryOf(path), table.options);
    if (hidden !== undefined) return `"${hidden}" is not a listed field of ${table.name}`;
    return accessDenial(table, segments.slice(start.length));
  }
  return undefined;
}

/** react-admin's pages ask only about the resource. Its links to them ask about the record. */
async function accessDenial(table: Table, [id, rest]: string[]): Promise<string | undefined> {
  const { app, name } = table;
  const ofRecord = rest?.toLowerCase() === "show" ? "show" : "edit";
  const action = id === undefined ? "list" : id.toLowerCase() === "create" ? "create" : ofRecord;
  const { isAllowed, readsRecord } = await ruleFor(app.auth, name, action);
  if (!isAllowed) return denial(action, name);
  const record = readsRecord && id && action === ofRecord ? await getRecord(table, id) : undefined;
  return record && !(await mayDo(app.auth, name, action, record))
    ? denial(action, `${name} "${id}"`)
    : undefined;
}

/** react-admin takes a list's filter and a form's values from the query, for any field. */
function hiddenFieldIn(query: URLSearchParams, options: AdminResource): string | undefined {
  const fields = [...query.getAll("sort"), ...query.getAll("source").flatMap(keysIn)];
  const keys = query.getAll("filter").flatMap(keysIn);
  return (
    fields.find((it) => !isListed(options, it)) ?? keys.find((it) => !isListedKey(options, it))
  );
}

function keysIn(json: string): string[] {
  try {
    return Object.keys(Object(JSON.parse(json)) as object);
  } catch {
    // react-admin ignores it too.
    return [];
  }
}
