import type { Expectation } from "../actions/declaration.js";
import { attempt } from "../attempt.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import type { Exposed } from "../records/exposed.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";
import { readRecord } from "./readRecord.js";

export type AskNeeds = Exposed & Pick<Runtime, "secrets">;

export type Answer =
  | { type: "expect.met"; expect?: string }
  | { type: "expect.unmet" | "expect.broken"; detail?: string; needsData?: true };

// A check that reads `data` cannot answer before the run. One error serves all, since capturing a
// stack would cost more than the check.
const NOT_RUN = new Error("The action has not run yet, so there is no data.");
const NO_DATA_YET = {
  get(): never {
    throw NOT_RUN;
  },
};

/**
 * Calls one `check`, and turns whatever it does into an answer.
 *
 * @returns whether the answer is still to come.
 */
export function askCheck(
  call: ValidCall,
  runtime: AskNeeds,
  expectation: Expectation | undefined,
  onAnswer: (answer: Answer) => void,
): boolean {
  const { held } = call;
  const { ran, isHandoff, expect: promise } = call.facts();
  const unmet = (detail?: string): void =>
    onAnswer({ type: "expect.unmet", ...(detail && { detail }) });
  const context: Parameters<Expectation["check"]>[0] = {
    args: held.args.output,
    data: held.result,
    record: (id, type) => readRecord(runtime, held, id, type),
  };
  if (!ran && !isHandoff) Object.defineProperty(context, "data", NO_DATA_YET);
  return attempt<unknown>(
    () => expectation?.check(context),
    (answer) => {
      if (answer === true) {
        // The check comes from the latest render, which may by now promise something else.
        const { desc } = expectation as Expectation;
        return onAnswer({
          type: "expect.met",
          ...(runtime.secrets.quote(desc) !== promise && { expect: desc }),
        });
      }
      if (isObject(answer) && "fail" in answer) {
        return onAnswer({ type: "expect.broken", detail: messageOf(answer.fail) });
      }
      if (!answer) return unmet();
      unmet(
        typeof answer === "string" ? answer : "`check` must return true, not merely a truthy value",
      );
    },
    (thrown) => {
      if (thrown === NOT_RUN) onAnswer({ type: "expect.unmet", needsData: true });
      else unmet(`\`check\` threw: ${messageOf(thrown)}`);
    },
  );
}
