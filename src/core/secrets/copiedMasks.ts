import type { JsonObject } from "../../../machines/json.js";
import { type AnyAction, kindOf } from "../actions/declaration.js";
import type { SchemaIssue } from "../args/schema.js";
import { containsText } from "../query/values.js";
import { secretParamsOf } from "./secretParams.js";
import { MASK } from "./secrets.js";

const MESSAGE = `${MASK} stands for a hidden value, and would be written in its place. Leave this out, or ask the person for the value`;

/** The arguments in which a caller sent back a mask that it had read. A read may search for one. */
export function copiedMasks(action: AnyAction, sent: JsonObject): SchemaIssue[] {
  const names = kindOf(action) === "read" ? secretParamsOf(action) : Object.keys(sent);
  return names
    .filter((name) => containsText(sent[name], MASK))
    .map((name) => ({ path: [name], message: MESSAGE }));
}
