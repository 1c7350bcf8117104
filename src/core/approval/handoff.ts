import { NO_PARAMS } from "../args/schema.js";
import type { Approval, ValidCall } from "../call/call.js";
import type { ConfirmRequest } from "../executor.types.js";
import { messageOf } from "../json/text.js";
import { calledRecord } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import type { ApprovalNeeds } from "./approval.js";
import { summaryOf } from "./shown.js";
import { declining, subjectOf } from "./subject.js";

export type HandoffNeeds = ApprovalNeeds & Pick<Runtime, "locks">;

/** Shows the person what to do. Only the action's check can end the wait with a success. */
export function createHandoff(
  call: ValidCall,
  runtime: HandoffNeeds,
): Pick<Approval, "ask" | "close"> {
  const { held, send } = call;
  const closing = new AbortController();
  const { signal } = closing;
  const impossible = (detail: string): void => send({ type: "confirm.impossible", detail });

  function createRequest(): ConfirmRequest {
    const record = calledRecord(runtime, held);
    const summary = summaryOf(held, held.args.output);
    return {
      ...subjectOf(call, signal),
      handoff: held.found.owner.declared.handoff as string,
      ...(record && { record }),
      ...(summary !== undefined && { summary }),
      args: {},
      inputSchema: NO_PARAMS,
      sensitive: [],
      canRemember: false,
      summarize: async () => summary,
      preview: async () => undefined,
      // The person's word is no proof, so this only has the check asked again.
      approve: () => send({ type: "page.changed" }),
      decline: declining(call, signal),
    };
  }

  return {
    ask() {
      try {
        runtime.prompts.ask({
          request: createRequest(),
          change: () => undefined,
          onImpossible: impossible,
        });
      } catch (thrown) {
        runtime.report(thrown);
        impossible(`the prompt's summary or record could not be read (${messageOf(thrown)})`);
      }
    },
    close() {
      closing.abort();
      runtime.prompts.close(signal);
    },
  };
}
