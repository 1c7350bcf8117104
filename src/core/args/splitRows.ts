import type { Json, JsonObject } from "../../../machines/json.js";
import { type AnyAction, type Args, isRowAction, rowParamOf } from "../actions/declaration.js";
import { isInexact } from "../records/keys.js";
import { rowIn } from "./rowIn.js";
import type { SchemaIssue } from "./schema.js";
import { tidyArgs } from "./tidy.js";

interface Split {
  /** What the action's own schema is to parse. */
  own: JsonObject;
  /** `{ record }`, or `{ records }` for a `many` action. */
  rows?: JsonObject;
  issues: SchemaIssue[];
}

const LIST = { type: "object", properties: { records: { type: "array" } } };

/** Takes the argument that names a row action's row or rows apart from the action's own. */
export function splitRows(action: AnyAction, sent: JsonObject): Split {
  if (!isRowAction(action)) return { own: sent, issues: [] };
  const name = rowParamOf(action);
  const { [name]: given = null, record: _record, ...own } = sent;
  const refused = (message: string): Split => ({ own, issues: [{ path: [name], message }] });

  const list = action.many ? tidyArgs({ records: given }, LIST).records : [given];
  if (!Array.isArray(list) || list.length === 0)
    return refused("expected a list of one or more ids");
  const ids = list.map((record: Json) => rowIn({ record }));
  if (ids.every((id) => id !== undefined)) {
    return {
      own,
      rows: { [name]: action.many ? [...new Set(ids)] : (ids[0] as string) },
      issues: [],
    };
  }
  return refused(
    list.some(isInexact)
      ? "this id is too large for a number, and may have been rounded. Send it as a string"
      : "expected a record's id",
  );
}

/** What one row's callbacks get, given the parsed arguments of a call of many rows. */
export function rowArgs({ records: _records, ...shared }: Args, record: string): Args {
  return { ...shared, record };
}
