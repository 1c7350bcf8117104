import { warnOfUnsaved } from "../../../machines/warnings.js";
import { inputSchemaOf } from "../actions/inputSchema.js";
import { actionOf, isOffScreen } from "../actions/owner.js";
import { parseArgs } from "../args/parse.js";
import { soon } from "../attempt.js";
import type { Approval, ValidCall } from "../call/call.js";
import { shownRecord } from "../changes/preview.js";
import type { ConfirmRequest } from "../executor.types.js";
import { sameJson } from "../json/compare.js";
import { copyJson } from "../json/copyJson.js";
import { messageOf } from "../json/text.js";
import { earlierTryOf } from "../outcome/repeats.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { checkOptions } from "../spelling.js";
import { editableArgs, isEdit, readEdit, withShownDefaults } from "./edit.js";
import type { PromptChange } from "./prompts.js";
import {
  calledRecords,
  type Shown,
  staleRows,
  summarized,
  type Summarized,
  whyStale,
} from "./shown.js";
import { declining, subjectOf } from "./subject.js";
import { type UnsavedNeeds, unsavedOf } from "./unsaved.js";

export type ApprovalNeeds = UnsavedNeeds &
  Pick<Runtime, "prompts" | "limits" | "unknownWrites" | "journals">;

const MAY_REPEAT =
  "An earlier try of this call got no answer and may have taken effect, so this one could do it twice.";

/** One call's exchange with the person, from the first prompt to the check that it still holds. */
export function createApproval(call: ValidCall, runtime: ApprovalNeeds): Approval {
  const { held, send } = call;
  const { found } = held;
  const closing = new AbortController();
  const { signal } = closing;
  let request: Omit<ConfirmRequest, "args" | "summarize" | "preview"> | undefined;
  let shown: Shown;
  let answeredArgs: unknown;
  let summaries = 0;
  let draft: { args: unknown; review: Promise<Summarized | undefined> } | undefined;

  function createRequest(): Omit<ConfirmRequest, "args" | "summarize" | "preview"> {
    const action = actionOf(found.owner);
    const record = shownRecord(call, runtime);
    const records = calledRecords(call, runtime);
    const original = summarized(call, runtime, held.args);
    const { summary, changes } = original;
    const unsaved = unsavedOf(call, runtime);
    if (unsaved.length > 0)
      send({ type: "warning", detail: warnOfUnsaved(unsaved.map(({ field }) => field)) });
    const repeats = earlierTryOf(call, runtime);
    shown = {
      unsaved,
      fields: copyJson(record?.fields),
      records: copyJson(records),
      original,
    };
    return {
      ...subjectOf(call, signal),
      inputSchema: inputSchemaOf(action, { hidden: action.ask && [], sent: held.args.input }),
      sensitive: secretParamsOf(action),
      ...(record && { record }),
      ...(records && { records }),
      ...(changes && { changes: copyJson(changes) }),
      ...(unsaved.length > 0 && { unsaved }),
      ...(action.ask?.length && { ask: action.ask }),
      ...(summary !== undefined && { summary }),
      ...(repeats !== undefined && { repeats, warning: MAY_REPEAT }),
      canRemember: call.facts().canRemember === true,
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

  /** The summary and the preview of one edit come from one parse, so that they agree. */
  function reviewOf(args: unknown): Promise<Summarized | undefined> {
    if (!draft || draft.args !== args) draft = { args, review: review(args) };
    soon(() => (draft = undefined));
    return draft.review;
  }

  async function review(args: unknown): Promise<Summarized | undefined> {
    const turn = ++summaries;
    try {
      // What the person supplies is left out, so the summary is there before they have typed it.
      const { value } = readEdit(held, args, runtime.limits.args);
      const parsed = value && (await parseArgs(actionOf(found.owner), value));
      if (!parsed || "problem" in parsed) return undefined;
      const edit = summarized(call, runtime, withShownDefaults(held, parsed));
      if (turn === summaries && !signal.aborted) shown.edit = edit;
      return edit;
    } catch {
      // A draft is often incomplete. Its problem is shown if the person approves it.
      return undefined;
    }
  }

  function change(): PromptChange | undefined {
    if (!isOffScreen(found.owner) && !whyStale(call, runtime, shown)) return undefined;
    try {
      return { record: shownRecord(call, runtime) };
    } catch {
      return { record: undefined };
    }
  }

  return {
    ask() {
      const impossible = (cause: string): void =>
        send({
          type: "confirm.impossible",
          detail: request?.repeats ? `${cause}. ${MAY_REPEAT}` : cause,
        });
      try {
        const { problem, invalidParams } = call.facts();
        request ??= createRequest();
        const asked = {
          ...request,
          args: editableArgs(held),
          ...(problem && { problem, invalidParams }),
          summarize: async (args: unknown) => (await reviewOf(args))?.summary,
          preview: async (args: unknown) => copyJson((await reviewOf(args))?.changes),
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
        const seen = shown.edit?.args;
        const isSummarized =
          !found.owner.declared.ask && seen && sameJson(seen.input, parsed.input);
        return isSummarized ? seen : withShownDefaults(held, parsed);
      },
    }),
    whyStale: () =>
      request?.repeats === undefined && earlierTryOf(call, runtime) !== undefined
        ? MAY_REPEAT
        : whyStale(call, runtime, shown),
    staleRows: () => staleRows(call, runtime, shown),
    unsaved: () => shown.unsaved,
  };
}
