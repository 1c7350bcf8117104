import { inputSchemaOf } from "../actions/inputSchema.js";
import { actionOf, isOffScreen } from "../actions/owner.js";
import { parseArgs } from "../args/parse.js";
import type { Approval, ValidCall } from "../call/call.js";
import type { ConfirmRequest } from "../executor.types.js";
import { sameJson } from "../json/compare.js";
import { copyJson } from "../json/copyJson.js";
import { messageOf } from "../json/text.js";
import type { Exposed } from "../records/exposed.js";
import { calledRecord } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { checkOptions } from "../spelling.js";
import { editableArgs, isEdit, readEdit, withShownDefaults } from "./edit.js";
import type { PromptChange } from "./prompts.js";
import { calledRecords, type Shown, staleRows, summaryOf, whyStale } from "./shown.js";
import { declining, subjectOf } from "./subject.js";

export type ApprovalNeeds = Exposed & Pick<Runtime, "prompts" | "limits" | "report">;

/** One call's exchange with the person, from the first prompt to the check that it still holds. */
export function createApproval(call: ValidCall, runtime: ApprovalNeeds): Approval {
  const { held, send } = call;
  const { found } = held;
  const closing = new AbortController();
  const { signal } = closing;
  let request: Omit<ConfirmRequest, "args" | "summarize"> | undefined;
  let shown: Shown;
  let answeredArgs: unknown;
  let summaries = 0;

  function createRequest(): Omit<ConfirmRequest, "args" | "summarize"> {
    const action = actionOf(found.owner);
    const record = calledRecord(runtime, held);
    const records = calledRecords(runtime, held);
    const summary = summaryOf(found, held.args.output);
    shown = {
      fields: copyJson(record?.fields),
      records: copyJson(records),
      original: { args: held.args, summary },
    };
    return {
      ...subjectOf(call, signal),
      inputSchema: inputSchemaOf(action, action.ask && []),
      sensitive: secretParamsOf(action),
      ...(record && { record }),
      ...(records && { records }),
      ...(action.ask?.length && { ask: action.ask }),
      ...(summary !== undefined && { summary }),
      canRemember: call.facts().canRemember === true,
      preview: async () => undefined,
      approve,
      decline: declining(call, signal),
    };
  }

  function approve(answer: { args?: unknown; remember?: boolean } = {}): void {
    // `approve({ amount: 10 })` would approve the arguments unedited. A click's event is no answer.
    if (!("preventDefault" in Object(answer))) checkOptions(answer, ["args", "remember"]);
    const { args, remember } = answer;
    if (signal.aborted || !call.actor.getSnapshot().can({ type: "confirm.approved" })) return;
    answeredArgs = args;
    const type = isEdit(held, args, runtime.limits.args) ? "confirm.edited" : "confirm.approved";
    send({ type, ...(remember && { remember }) });
  }

  async function summarize(args: unknown): Promise<string | undefined> {
    const turn = ++summaries;
    try {
      // What the person supplies is left out, so the summary is there before they have typed it.
      const { value } = readEdit(held, args, runtime.limits.args);
      const parsed = value && (await parseArgs(actionOf(found.owner), value));
      if (!parsed || "problem" in parsed) return undefined;
      const edited = withShownDefaults(held, parsed);
      const summary = summaryOf(found, edited.output);
      if (turn === summaries && !signal.aborted) shown.edit = { args: edited, summary };
      return summary;
    } catch {
      // A draft is often incomplete. Its problem is shown if the person approves it.
      return undefined;
    }
  }

  function change(): PromptChange | undefined {
    if (!isOffScreen(found.owner) && !whyStale(runtime, held, shown)) return undefined;
    try {
      return { record: calledRecord(runtime, held) };
    } catch {
      return { record: undefined };
    }
  }

  return {
    ask() {
      const impossible = (detail: string): void => send({ type: "confirm.impossible", detail });
      try {
        const { problem } = call.facts();
        request ??= createRequest();
        const asked = {
          ...request,
          args: editableArgs(held),
          ...(problem && { problem }),
          summarize,
        };
        runtime.prompts.ask({ request: asked, change, onImpossible: impossible });
      } catch (thrown) {
        runtime.report(thrown);
        impossible(`the prompt's summary or record could not be read (${messageOf(thrown)})`);
      }
    },
    close() {
      runtime.prompts.close(signal);
      closing.abort();
    },
    readEdit: () => ({
      sent: readEdit(held, answeredArgs, runtime.limits.args),
      asShown(parsed) {
        // A schema may read the app's state, so what runs is the parse that the summary described.
        const summarized = shown.edit?.args;
        const isSummarized =
          !found.owner.declared.ask && summarized && sameJson(summarized.input, parsed.input);
        return isSummarized ? summarized : withShownDefaults(held, parsed);
      },
    }),
    whyStale: () => whyStale(runtime, held, shown),
    staleRows: () => staleRows(runtime, held, shown),
  };
}
