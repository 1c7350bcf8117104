import { kindOf } from "../actions/declaration.js";
import { actionOf } from "../actions/owner.js";
import { readArgs } from "../args/read.js";
import { inputSchemaOf } from "../args/schema.js";
import { soon } from "../attempt.js";
import type { Call, ValidCall } from "../calls/call.js";
import type { ConfirmRequest } from "../executor.types.js";
import { sameJson } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { calledRecord, defaultsOf, editableArgs, summaryOf } from "./approval.js";

export function askPerson(call: ValidCall): void {
  const { page, secrets } = call;
  const impossible = (why: string): void =>
    call.send({ type: "confirm.impossible", detail: secrets.quote(why) });
  const { signal } = (call.prompt ??= new AbortController());

  // After the chart has published the state, so that a handler which answers at once finds it.
  soon(() => {
    if (signal.aborted) return;
    try {
      const request = call.request ?? openRequest(call, signal);
      const { problem } = call.actor.getSnapshot().context;
      call.request = request;
      page.prompts.ask(
        { ...request, args: editableArgs(call), ...(problem && { problem }) },
        impossible,
      );
    } catch (thrown) {
      page.report(thrown);
      impossible(`the prompt's summary or record could not be read (${messageOf(thrown)})`);
    }
  });
}

export function closePrompt(call: Call): void {
  if (!call.prompt) return;
  call.page.prompts.close();
  call.prompt.abort();
  call.prompt = undefined;
}

function openRequest(call: ValidCall, signal: AbortSignal): Omit<ConfirmRequest, "args"> {
  const { actor, found, send } = call;
  const action = actionOf(found.owner);
  const record = calledRecord(call);
  const summary = summaryOf(call, call.args.output);
  call.shown = {
    args: call.args.output,
    defaults: defaultsOf(call),
    summary,
    fields: structuredClone(record?.fields),
  };

  const unhighlight = found.owner.element?.highlight();
  if (unhighlight) signal.addEventListener("abort", unhighlight);

  return {
    callId: call.callId,
    caller: call.caller,
    action: {
      id: action.id,
      description: action.desc,
      kind: kindOf(action),
      ...(found.row !== undefined && { record: found.row }),
    },
    inputSchema: inputSchemaOf(action),
    sensitive: action.sensitive ?? [],
    ...(record && { record }),
    ...(summary !== undefined && { summary }),
    canRemember: call.canRemember === true,
    signal,
    approve({ args, remember = false } = {}) {
      if (signal.aborted || !actor.getSnapshot().can({ type: "confirm.approved" })) return;
      call.answer = { args, remember: remember && call.canRemember === true };
      const isEdit =
        args !== undefined &&
        !sameJson(readArgs(args, call.page.limits.args).value, editableArgs(call));
      send({ type: isEdit ? "confirm.edited" : "confirm.approved" });
    },
    decline(reason) {
      // `onClick={request.decline}` passes an event, which is no reason.
      const detail = typeof reason === "string" && { detail: call.secrets.quote(reason) };
      if (!signal.aborted) send({ type: "confirm.declined", ...detail });
    },
  };
}
