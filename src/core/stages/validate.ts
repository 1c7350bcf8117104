import type { JsonObject } from "../../../machines/json.js";
import { actionOf } from "../actions/owner.js";
import { parseArgs, type ParsedArgs, rowIn } from "../args/parse.js";
import { readArgs, type SentArgs } from "../args/read.js";
import { attempt } from "../attempt.js";
import type { ValidCall } from "../calls/call.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { editableArgs, withShownDefaults } from "./approval.js";

const MAX_PROBLEM = 2_000;

export function validate(call: ValidCall): void {
  // A schema may read the app's state, so a second parse can differ. What runs is what was approved.
  parse(call, call.sent, (parsed) => (call.shown ? call.args : parsed));
}

export function validateEdit(call: ValidCall): void {
  const edit = readArgs(call.answer?.args, call.page.limits.args);
  const sent = edit.value ? completeEdit(call, edit.value) : edit;
  parse(call, sent, (parsed) => {
    call.sent = sent;
    return withShownDefaults(call, parsed);
  });
}

/** An edit keeps the row, and leaves a default that the person did not touch to the schema. */
function completeEdit(call: ValidCall, edit: JsonObject): SentArgs {
  const { row } = call.found;
  if (row !== undefined && (rowIn(edit) ?? row) !== row) {
    return {
      problem: "record: the row cannot be changed. Decline this call instead",
      overLimit: false,
    };
  }
  const shown = editableArgs(call);
  const touched = Object.entries(edit).filter(
    ([name, value]) => Object.hasOwn(call.args.input, name) || !sameJson(value, shown[name]),
  );
  return { value: { ...Object.fromEntries(touched), ...(row !== undefined && { record: row }) } };
}

function parse(call: ValidCall, sent: SentArgs, choose: (parsed: ParsedArgs) => ParsedArgs): void {
  const { secrets, send } = call;
  const invalid = (problem: string): void =>
    send({ type: "args.invalid", detail: secrets.quote(problem, MAX_PROBLEM) });
  if (!sent.value) return invalid(sent.problem);

  const action = actionOf(call.found.owner);
  secrets.learn(sent.value, action.sensitive);
  const pending = attempt(
    () => parseArgs(action, sent.value),
    (result) => {
      secrets.learn(result.input, action.sensitive);
      if ("problem" in result) return invalid(result.problem);
      const parsed = (call.args = choose(result));
      secrets.learn(parsed.output, action.sensitive);
      const args = secrets.maskArgs(parsed.output, action.sensitive, call.page.limits.args);
      send({ type: "args.valid", args });
    },
    (thrown) => invalid(`The schema threw: ${messageOf(thrown)}`),
  );
  call.waited ||= pending;
}
