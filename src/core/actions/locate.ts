import type { JsonObject } from "../../../machines/json.js";
import type { ReceiptAction } from "../../../machines/receipt.js";
import type { Cause } from "../../../machines/refusal.js";
import type { ParsedArgs } from "../args/parse.js";
import { rowIn } from "../args/rowIn.js";
import type { Entry } from "../history/history.js";
import { messageOf } from "../json/text.js";
import { findRecord } from "../records/find.js";
import { sourcesOf } from "../records/list.js";
import { viewOf, WHOLE } from "../records/slice.js";
import { type Directory, resourceOf, whyUnavailable } from "./availability.js";
import { READ_PAGE } from "./checkDeclaration.js";
import { isRowAction, recordTypeOf } from "./declaration.js";
import { nearIds } from "./nearIds.js";
import type { Owner } from "./owner.js";

/** The action's owner and row, or why a call cannot go ahead. */
export type Location =
  | {
      owner: Owner;
      row: string | undefined;
      action: ReceiptAction;
      args?: ParsedArgs;
      locateRow?: LocateRow;
      refusal?: undefined;
    }
  | { owner?: Owner; action?: ReceiptAction; refusal: Refusal };

/** Finds one row of a `many` call. `attempt` is the row's own call, once it has one. */
export type LocateRow = (id: string, attempt?: Entry) => Location;

type Refusal = Cause & { type: "lookup.notFound" | "lookup.unavailable" | "lookup.stale" };

/** The one row that a call's arguments name. A call of many rows has none. */
export function rowCalled(
  page: Directory,
  id: string,
  args: JsonObject | undefined,
): string | undefined {
  return page.registry.get(id)?.get(undefined)?.declared.many ? undefined : rowIn(args);
}

/** `fields` are those of a row on a server, once it has been fetched. */
export function locate(
  page: Directory,
  id: string,
  namedRow: string | undefined,
  fields?: JsonObject,
): Location {
  const owners = page.registry.get(id);
  const first = owners?.values().next().value;
  if (!owners || !first) {
    const near = nearIds(id, page.registry.ids());
    const hint = near.length > 0 ? `. Did you mean ${near.map((it) => `"${it}"`).join(", ")}?` : "";
    return { refusal: { type: "lookup.notFound", detail: `There is no action "${id}"${hint}` } };
  }

  const takesRow = isRowAction(first.declared);
  const row = takesRow ? namedRow : undefined;
  const owner = owners.get(row) ?? first;
  const action = {
    id,
    // The built-in description is longer than most answers.
    description: id === READ_PAGE ? "Read the page." : owner.declared.desc,
    ...(row !== undefined && { record: row }),
  };
  // With no row named there is nothing to ask, and `validate` says what is missing.
  if (takesRow && row === undefined) return { owner, row, action };

  let detail: string | undefined;
  try {
    if (row !== undefined && !owners.has(row) && !servesRecord(page, owner, row)) {
      detail = `On this page, "${id}" has no record "${row}"${notAllLoaded(page, owner)}`;
      return { action, refusal: { type: "lookup.notFound", detail } };
    }
    const cause = whyUnavailable(page, owner, row, false, fields);
    if (cause) return { owner, action, refusal: { type: "lookup.unavailable", ...cause } };
    detail = owner.element?.reach();
  } catch (thrown) {
    detail = `its record or element could not be read (${messageOf(thrown)})`;
    page.reportOnce(`Action "${id}": ${detail}`, thrown);
  }
  if (detail === undefined) return { owner, row, action };
  return { owner, action, refusal: { type: "lookup.unavailable", detail } };
}

function servesRecord(page: Directory, { declared }: Owner, row: string): boolean {
  // Whether the server has the row is found out when it is fetched.
  if (resourceOf(page, declared)) return true;
  return Boolean(declared.forRecords && findRecord(page, row, recordTypeOf(declared)));
}

/** Without this, a model tells the person that a record on another page does not exist. */
function notAllLoaded(page: Directory, { declared }: Owner): string {
  const sources = declared.forRecords ? sourcesOf(page, recordTypeOf(declared)) : [];
  if (sources.some(({ items }) => !items())) return ". Its list is still loading";
  const isSliced = sources.some(({ options }) => viewOf(options) !== WHOLE);
  return isSliced ? ". Only part of its list is loaded, so another search or page may hold it" : "";
}
