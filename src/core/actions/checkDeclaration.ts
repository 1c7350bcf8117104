import type { JsonObject } from "../../../machines/json.js";
import { READ_PAGE } from "../../../machines/receipt.js";
import { propertiesOf, schemaOfParams } from "../args/schema.js";
import { clip, messageOf } from "../json/text.js";
import { INEXACT, isInexact } from "../records/keys.js";
import { AMOUNT_RULE, isAmount } from "../settings.js";
import { type AnyAction, type FlowStep, isRowAction, rowIdOf, rowParamOf } from "./declaration.js";
import { keyProblem } from "./declarationKeys.js";
import type { Owner } from "./owner.js";

export { READ_PAGE };
export const UNDO_CALL = "undo_call";

const ID_PATTERN = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;
const KINDS: unknown[] = [undefined, "read", "write", "danger"];
const CONFIRMS: unknown[] = [undefined, false, "once", "always"];

export function refusal(id: unknown, problem: string): Error {
  const ending = /[.?]$/.test(problem) ? "" : ".";
  return new Error(`Action "${clip(String(id), 80)}" was refused: ${problem}${ending}`);
}

/** What is wrong with a declaration, apart from its params, and how to fix it. */
export function declarationProblem(owner: Owner): string | undefined {
  const { declared: action, element } = owner;
  const { id, desc, expect, steps, record, undo } = action;
  const wrongKey = keyProblem(owner);
  if (wrongKey) return wrongKey;
  if (typeof id !== "string" || !ID_PATTERN.test(id)) {
    return "give it an `id` of up to 64 letters, digits, _ and -, starting with a letter or _";
  }
  if (id === READ_PAGE) return "that id is built in. Choose another";
  if (isBlank(desc)) return "give it a `desc` that tells the model what it does";
  // A misspelt value of `kind` or `confirm` would otherwise skip the prompt.
  if (!KINDS.includes(action.kind)) return '`kind` must be "read", "write" or "danger"';
  if (!CONFIRMS.includes(action.confirm)) return '`confirm` must be false, "once" or "always"';
  // `available: false` would otherwise count as no rule at all.
  for (const name of ["available", "summary", "sets", "outcome"] as const) {
    if (action[name] !== undefined && typeof action[name] !== "function") {
      return `\`${name}\` must be a function`;
    }
  }
  for (const name of ["sensitive", "ask"] as const) {
    if (!Array.isArray(action[name] ?? [])) return `\`${name}\` must be a list of param names`;
  }
  // An element tool's params may come from its element.
  if (action.ask && !action.params && !element) return "`ask` needs `params`";
  if (undo && typeof undo.run !== "function") return "`undo` needs a `run` function";
  if (action.many && !action.forRecords) return "`many` needs `forRecords`";
  const wrongChange = changeProblem(action);
  if (wrongChange) return wrongChange;
  if (action.handoff !== undefined) {
    if (isBlank(action.handoff) || !(expect ?? action.sets ?? action.deletes)) {
      return "`handoff` needs an instruction and `expect`";
    }
    const other = (["run", "steps", "outcome", "many"] as const).find((name) => action[name]);
    if (other) return `use \`handoff\` or \`${other}\`, not both`;
  } else if (steps) {
    if (action.run) return "use `run` or `steps`, not both";
    const isList = Array.isArray(steps) && steps.length > 0;
    if (!isList || steps.some((step?: Partial<FlowStep>) => isBlank(step?.action))) {
      return "`steps` must list at least one step, each with an `action`";
    }
  } else if (typeof action.run !== "function" && !(element && action.run === undefined)) {
    return "give it a `run` function";
  }
  if (action.result !== undefined && !steps) return "`result` needs `steps`";
  if (action.timeout !== undefined && steps) return "a flow takes no `timeout`. Give it to a step";
  if (action.timeout !== undefined && action.handoff) {
    return "a handoff takes no `timeout`. It waits as long as `timeouts.confirm`";
  }
  if (expect && (isBlank(expect.desc) || typeof expect.check !== "function")) {
    return "`expect` needs a `desc` and a `check` function";
  }
  if (record !== undefined) {
    if (action.forRecords) return "use `record` or `forRecords`, not both";
    if (rowIdOf(record) === undefined) return "`record` must be an id or { type, id }";
    if (isInexact(typeof record === "object" ? record.id : record)) {
      return `the id in \`record\` ${INEXACT}`;
    }
  }
  if ([action, expect, ...(steps ?? [])].some((timed) => isBadAmount(timed?.timeout)))
    return `\`timeout\` ${AMOUNT_RULE}`;
  return isBadAmount(action.dataLimit) ? `\`dataLimit\` ${AMOUNT_RULE}` : undefined;
}

function changeProblem(action: AnyAction): string | undefined {
  const { sets, creates, deletes } = action;
  for (const name of ["forRecords", "creates"] as const) {
    const type: unknown = action[name];
    // An array of items, or the options of `useRecords`, would otherwise pass for "any type".
    const isType =
      type === true ||
      typeof type === "string" ||
      ("type" in Object(type) && !("fields" in Object(type)));
    if (type && !isType)
      return `\`${name}\` must be what useRecords or useResource returned, or a type's name`;
  }
  if (deletes !== undefined && typeof deletes !== "boolean") {
    return "`deletes` must be true. Name the type in `forRecords`";
  }
  if (!(sets || creates || deletes)) return undefined;
  if (action.kind === "read") return 'an action that changes a record cannot be of kind "read"';
  if (deletes && (sets || creates)) return "`deletes` does not go with `sets` or `creates`";
  if (creates && action.many) return "use `creates` or `many`, not both";
  // The row would be added, and the call would fail all the same, which invites a duplicate.
  if (creates && !(action.run ?? action.result)) {
    return "`creates` needs the new id, which only `run` or a flow's `result` can return. Use `expect`";
  }
  if (creates) return undefined;
  if (isRowAction(action)) return undefined;
  return `\`${sets ? "sets" : "deletes"}\` needs a row. Add \`forRecords\` or \`record\``;
}

export function paramsProblem(action: AnyAction): string | undefined {
  if (action.params === undefined) return undefined;
  let properties: Record<string, JsonObject>;
  try {
    properties = propertiesOf(schemaOfParams(action.params));
  } catch (thrown) {
    return messageOf(thrown);
  }
  const rows = rowParamOf(action);
  for (const [name, { format }] of Object.entries(properties)) {
    if (isRowAction(action) && (name === "record" || name === rows)) {
      return `\`${name}\` is the argument that names the row. Rename that param`;
    }
    if (format === "binary" && !action.ask?.includes(name)) {
      return `only the person can supply a file. List "${name}" in \`ask\``;
    }
  }
  for (const key of ["sensitive", "ask"] as const) {
    const unknown = action[key]?.find((name) => !(name in properties));
    if (unknown) return `\`${key}\` names "${unknown}", which is not a param. Correct the name`;
  }
  return undefined;
}

function isBlank(text: unknown): boolean {
  return typeof text !== "string" || text.trim() === "";
}

function isBadAmount(value: unknown): boolean {
  return value !== undefined && !isAmount(value);
}
