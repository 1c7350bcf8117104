import {
  createChart,
  type Effects,
  type FormSign,
  type Host,
  type SubmissionEffect,
  type SubmissionInput,
  submissionMachine,
  type SubmissionOutput,
  type UiPort,
} from "../../core/host.js";
import { listen } from "../listen.js";
import { pageClock, watchPage } from "../waiting.js";

export interface Answer extends SubmissionOutput {
  /** Whether the form has yet to be searched for errors. */
  needsVerdict: boolean;
}

/** Runs the chart that waits for the app's answer to a submission. It rejects if the signal aborts. */
export function awaitAnswer(
  form: HTMLFormElement,
  signOf: () => FormSign,
  { ui, signal }: { ui: UiPort | undefined; signal: AbortSignal },
  { inspection, report }: Host,
  input: SubmissionInput,
): Promise<Answer> {
  let stopListening: (() => void) | undefined;
  let lastSign: FormSign | undefined;

  function readForm(isRepeatWanted: boolean): void {
    const sign = signOf();
    const isNews = isRepeatWanted || sign !== lastSign;
    lastSign = sign;
    if (isNews) chart.send({ type: `form.${sign}` });
  }

  const committed = (): void => chart.send({ type: "ui.committed" });
  const effects: Effects<SubmissionEffect> = {
    awaitCommit: () => (ui ? ui.whenCommitted(committed) : committed()),
    watchForm: () => watchPage(form, () => readForm(false)),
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
    stopListening = listen([signal], ["abort"], () => reject(signal.reason));
    chart.start([], {
      onThrow: reject,
      onEnd({ output, value }) {
        if (!output) return reject(new Error("The wait for the form's answer was stopped."));
        resolve({ ...output, needsVerdict: value === "settled" });
      },
    });
  }).finally(() => {
    chart.actor.stop();
    stopListening?.();
  });
}
