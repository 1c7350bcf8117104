import type { CreatePathParams, ResourceDefinition } from "ra-core";
import { type Page, pathnameOf, queryOf } from "../dom/pages/paths.js";
import type { AdminAction, Rule } from "./access.js";
import { isListed, isListedKey } from "./filters.js";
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

/** react-admin takes a list's filter and a form's values from the query, for any field. */
export function queryProblem(path: string, tables: ReadonlyMap<string, Table>): string | undefined {
  const [, table] = [...tables].find(([list]) => isInside(pathnameOf(path), list)) ?? [];
  if (!table) return undefined;
  const { options } = table;
  const query = queryOf(path);
  const hidden = [
    ...query.getAll("sort").filter((field) => !isListed(options, field)),
    ...query
      .getAll("filter")
      .flatMap((it) => keysIn(it).filter((key) => !isListedKey(options, key))),
    ...query.getAll("source").flatMap((it) => keysIn(it).filter((key) => !isListed(options, key))),
  ];
  return hidden.length > 0 ? `"${hidden[0]}" is not a listed field of ${table.name}` : undefined;
}

/** Routers decode a path, and ignore its case. */
function isInside(pathname: string, list: string): boolean {
  const plain = pathname.replace(/%([0-7][\da-f])/gi, (_, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
  return `${plain}/`.toLowerCase().startsWith(`${list}/`.toLowerCase());
}

function keysIn(json: string): string[] {
  try {
    return Object.keys(Object(JSON.parse(json)) as object);
  } catch {
    // react-admin ignores it too.
    return [];
  }
}
