import { createActor } from "xstate";
import {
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
  { inspection }: Host,
  input: SubmissionInput,
): Promise<Answer> {
  const unseen = { wasReset: false, isActionPending: ui !== undefined };
  const cleanUps = [
    listen([attempt.form], ["reset"], () => (unseen.wasReset = true)),
    // React reports the commit only once a form action has finished.
    ui?.whenCommitted(() => (unseen.isActionPending = false)),
  ];
  let stopWatching: (() => void) | undefined;
  let lastSign: FormSign | undefined;

  function report(isRepeatWanted: boolean): void {
    const sign = signOf(attempt, unseen);
    const isNews = isRepeatWanted || sign !== lastSign;
    lastSign = sign;
    if (isNews) actor.send({ type: `form.${sign}` });
  }

  function reportCommit(): void {
    if (actor.getSnapshot().status === "active") actor.send({ type: "ui.committed" });
  }

  const actions: Record<SubmissionEffect, () => void> = {
    awaitCommit: () => (ui ? void cleanUps.push(ui.whenCommitted(reportCommit)) : reportCommit()),
    watchForm: () => (stopWatching = watchPage(attempt.form, () => report(false))),
    stopWatching: () => stopWatching?.(),
    readForm: () => report(true),
  };
  const actor = createActor(submissionMachine.provide({ actions }), {
    input,
    clock: pageClock,
    ...(inspection && { inspect: inspection("form submission") }),
  });

  return new Promise<Answer>((resolve, reject) => {
    signal.throwIfAborted();
    cleanUps.push(listen([signal], ["abort"], () => reject(signal.reason)));
    actor.subscribe({
      next({ output, value }) {
        if (output)
          resolve({ ...output, needsVerdict: value === "settled", wasReset: unseen.wasReset });
      },
      error: reject,
    });
    actor.start();
  }).finally(() => {
    actor.stop();
    for (const cleanUp of [...cleanUps, stopWatching]) cleanUp?.();
  });
}
