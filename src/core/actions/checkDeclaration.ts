import { propertiesOf, schemaOfParams } from "../args/schema.js";
import { clip, messageOf } from "../json/text.js";
import { AMOUNT_RULE, isAmount } from "../settings.js";
import { type AnyAction, type FlowStep, isTemplate, rowIdOf } from "./declaration.js";
import type { Owner } from "./owner.js";

export const READ_PAGE = "read_page";

const ID_PATTERN = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;
const KINDS: unknown[] = [undefined, "read", "write", "danger"];
const CONFIRMS: unknown[] = [undefined, false, "once", "always"];

export function refusal(id: unknown, problem: string): Error {
  return new Error(`Action "${clip(String(id), 80)}" was refused: ${problem}.`);
}

/** What is wrong with a declaration, apart from its params, and how to mend it. */
export function declarationProblem({ declared: action, element }: Owner): string | undefined {
  const { id, desc, expect, steps } = action;
  if (typeof id !== "string" || !ID_PATTERN.test(id)) {
    return "give it an `id` of up to 64 letters, digits, _ and -, starting with a letter or _";
  }
  if (id === READ_PAGE) return "that id is built in. Choose another";
  if (isBlank(desc)) return "give it a `desc` that tells the model what it does";
  // A misspelt `kind` or `confirm` would otherwise skip the prompt.
  if (!KINDS.includes(action.kind)) return '`kind` must be "read", "write" or "danger"';
  if (!CONFIRMS.includes(action.confirm)) return '`confirm` must be false, "once" or "always"';
  // `available: false` would otherwise count as no rule at all.
  for (const name of ["available", "summary"] as const) {
    if (action[name] !== undefined && typeof action[name] !== "function") {
      return `\`${name}\` must be a function`;
    }
  }
  if (!Array.isArray(action.sensitive ?? [])) return "`sensitive` must be a list of param names";
  if (steps) {
    if (action.run) return "use `run` or `steps`, not both";
    const isList = Array.isArray(steps) && steps.length > 0;
    if (!isList || steps.some((step?: Partial<FlowStep>) => isBlank(step?.action))) {
      return "`steps` must list at least one step, each with an `action`";
    }
  } else if (typeof action.run !== "function" && !(element && action.run === undefined)) {
    return "give it a `run` function";
  }
  if (expect && (isBlank(expect.desc) || typeof expect.check !== "function")) {
    return "`expect` needs a `desc` and a `check` function";
  }
  if (action.record !== undefined) {
    if (action.forRecords) return "use `record` or `forRecords`, not both";
    if (rowIdOf(action.record) === undefined) return "`record` must be an id or { type, id }";
  }
  if (isBadAmount(action.timeout) || isBadAmount(expect?.timeout))
    return `\`timeout\` ${AMOUNT_RULE}`;
  return isBadAmount(action.dataLimit) ? `\`dataLimit\` ${AMOUNT_RULE}` : undefined;
}

export function paramsProblem(action: AnyAction): string | undefined {
  if (action.params === undefined) return undefined;
  let names: string[];
  try {
    names = Object.keys(propertiesOf(schemaOfParams(action.params)));
  } catch (thrown) {
    return messageOf(thrown);
  }
  if (isTemplate(action) && names.includes("record")) {
    return "`record` is the argument that names the row. Rename that param";
  }
  const unknown = action.sensitive?.find((name) => !names.includes(name));
  return unknown && `\`sensitive\` names "${unknown}", which is no param. Correct the name`;
}

function isBlank(text: unknown): boolean {
  return typeof text !== "string" || text.trim() === "";
}

function isBadAmount(value: unknown): boolean {
  return value !== undefined && !isAmount(value);
}
