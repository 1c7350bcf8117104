import {
  createChart,
  type Effects,
  type FormSign,
  type Host,
  type SubmissionEffect,
  type SubmissionInput,
  submissionMachine,
  type SubmissionOutput,
} from "../../core/host.js";
import { listen } from "../listen.js";
import type { Run } from "../primitives/hand.js";
import { pageClock, watchPage } from "../waiting.js";
import type { Attempt } from "./attempt.js";
import { signOf } from "./signs.js";

export interface Answer extends SubmissionOutput {
  /** Whether the form has yet to be searched for errors. */
  needsVerdict: boolean;
  wasReset: boolean;
}

/** Runs the chart that waits for the app's answer to a submission. It rejects if the call ends first. */
export function awaitAnswer(
  attempt: Attempt,
  { ui, signal }: Run,
  { inspection, report }: Host,
  input: SubmissionInput,
): Promise<Answer> {
  const unseen = { wasReset: false, isActionPending: ui !== undefined };
  const cleanUps = [
    listen([attempt.form], ["reset"], () => (unseen.wasReset = true)),
    // React reports the commit only once a form action has finished.
    ui?.whenCommitted(() => (unseen.isActionPending = false)),
  ];
  let lastSign: FormSign | undefined;

  function readForm(isRepeatWanted: boolean): void {
    const sign = signOf(attempt, unseen);
    const isNews = isRepeatWanted || sign !== lastSign;
    lastSign = sign;
    if (isNews) chart.send({ type: `form.${sign}` });
  }

  const committed = (): void => chart.send({ type: "ui.committed" });
  const effects: Effects<SubmissionEffect> = {
    awaitCommit: () => (ui ? ui.whenCommitted(committed) : committed()),
    watchForm: () => watchPage(attempt.form, () => readForm(false)),
    stopWatching: ["awaitCommit", "watchForm"],
    readForm: () => readForm(true),
  };
  const chart = createChart(
    submissionMachine,
    effects,
    { clock: pageClock, inspection, report },
    { name: "form submission", input },
  );

  return new Promise<Answer>((resolve, reject) => {
    signal.throwIfAborted();
    cleanUps.push(listen([signal], ["abort"], () => reject(signal.reason)));
    chart.start([], {
      onThrow: reject,
      onEnd({ output, value }) {
        if (!output) return reject(new Error("The wait for the form's answer was stopped."));
        resolve({ ...output, needsVerdict: value === "settled", wasReset: unseen.wasReset });
      },
    });
  }).finally(() => {
    chart.actor.stop();
    for (const cleanUp of cleanUps) cleanUp?.();
  });
}
