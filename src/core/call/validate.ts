import { actionOf } from "../actions/owner.js";
import { editableArgs } from "../approval/edit.js";
import { unknownKey } from "../args/dropped.js";
import { describeIssues, parseArgs, type ParsedArgs } from "../args/parse.js";
import type { SentArgs } from "../args/read.js";
import { attempt } from "../attempt.js";
import { whyUnverifiable } from "../changes/preview.js";
import { messageOf } from "../json/text.js";
import { whyPending } from "../outcome/pending.js";
import { changedFields } from "../records/fieldChanges.js";
import type { Runtime } from "../runtime.js";
import { learnSecrets } from "../secrets/learnSecrets.js";
import type { Report, ValidCall } from "./call.js";

export function validate(call: ValidCall, runtime: Runtime): void {
  const { held } = call;
  function accept(parsed: ParsedArgs): void {
    // A schema may read the app's state, so a second parse can differ. What runs is what was approved.
    const args = call.facts().approved ? held.args : parsed;
    const pending = whyPending(runtime, held.found, args.output);
    if (pending) return call.send({ type: "lookup.unavailable", detail: pending });
    const valid = take(args, call, runtime);
    call.send(whyUnverifiable(call, runtime) ?? valid);
  }

  if (!held.found.args || !held.sent.value) return parse(call, runtime, held.sent, accept);
  // An undo takes its arguments from the call that it reverses, and cannot be narrowed by others.
  const extra = Object.keys(held.sent.value).filter((name) => name !== "callId");
  if (extra.length === 0) return accept(held.found.args);
  const detail = describeIssues(extra.map((name) => unknownKey([name], ["callId"])));
  call.send({ type: "args.invalid", detail });
}

export function validateEdit(call: ValidCall, runtime: Runtime): void {
  const { held } = call;
  const edit = held.approval?.readEdit();
  if (!edit) return;
  parse(call, runtime, edit.sent, (parsed) => {
    const shown = editableArgs(held);
    held.sent = edit.sent;
    const valid = take(edit.asShown(parsed), call, runtime);
    call.entry.editedParams = changedFields(shown, editableArgs(held)).map(({ field }) => field);
    call.send(valid);
  });
}

function take(args: ParsedArgs, call: ValidCall, runtime: Runtime): Report {
  call.held.args = args;
  learnSecrets(call, runtime, actionOf(call.held.found.owner), args.output);
  return { type: "args.valid", args: args.output };
}

function parse(
  call: ValidCall,
  runtime: Runtime,
  sent: SentArgs,
  onValid: (parsed: ParsedArgs) => void,
): void {
  const { held, send } = call;
  const invalid = (detail: string, params: string[] = []): void =>
    send({ type: "args.invalid", detail, params });
  if (!sent.value) return invalid(sent.problem);

  const action = actionOf(held.found.owner);
  learnSecrets(call, runtime, action, { ...sent.value, ...sent.supplied });
  const isPending = attempt(
    () => parseArgs(action, sent.value, sent.supplied),
    (result) => {
      learnSecrets(call, runtime, action, result.input);
      if ("problem" in result) invalid(result.problem, result.params);
      else onValid(result);
    },
    (thrown) => invalid(`The schema threw: ${messageOf(thrown)}`),
  );
  if (isPending) send({ type: "stage.pending" });
}
