import { type Host, isObject } from "../core/host.js";
import type { CallInfo, ConfirmRequest } from "../core/index.js";

/**
 * What the person does at a prompt. `"ignore"` leaves it open, until it times out. A prompt with no
 * answer left makes the agent's methods reject. To answer through your own prompt, `start` the
 * call, click, and then `finish`.
 *
 * @example
 * agent.answer("decline", { approve: { args: { amount: 20 } } });
 */
export type Answer =
  | "approve"
  | "decline"
  | "ignore"
  | { approve: { args?: unknown; remember?: boolean } }
  | { decline: string };

const CHOICES =
  '"approve", "decline", "ignore", { approve: { args, remember } } or { decline: reason }';

export interface Person {
  script: (...answers: Answer[]) => void;
  hasAnswer: () => boolean;
  /** The answer to give now, if a prompt is waiting for one. Throws if none is scripted. */
  nextMove: () => (() => void) | undefined;
}

export function createPerson(host: Host): Person {
  const answers: Answer[] = [];
  let asking: CallInfo | undefined;
  let standDown: (() => void) | undefined;

  host.onCall((call) => {
    const isPrompt = call.timeline.at(-1)?.state === "confirm";
    if (isPrompt) asking = call;
    // A handoff needs no answer: the test does what the person would do.
    else if (standDown || !call.actor.getSnapshot().context.isHandoff) return;
    // Holds the prompt open, from behind every other handler: the app's own prompt still shows.
    standDown?.();
    standDown = host.addPrompt(() => {}, true);
  });

  return {
    script(...given) {
      checkAnswers(given);
      answers.push(...given);
    },
    hasAnswer: () => answers.length > 0,
    nextMove() {
      const snapshot = asking?.actor.getSnapshot();
      const request = host.openRequest();
      if (!request || !snapshot?.matches({ confirm: { prompting: "waiting" } })) return undefined;

      const answer = answers.shift();
      if (answer === undefined) {
        const { problem } = snapshot.context;
        const again = problem ? ` again, after an invalid edit (${problem})` : "";
        throw new Error(
          `"${request.action.id}" asks for confirmation${again}, and no answer is scripted. Call answer() first, with ${CHOICES}.`,
        );
      }
      return () => {
        if (answer === "ignore") asking = undefined;
        else giveAnswer(request, answer);
      };
    },
  };
}

export function giveAnswer(request: ConfirmRequest, answer: Exclude<Answer, "ignore">): void {
  if (answer === "approve") request.approve();
  else if (answer === "decline") request.decline();
  else if ("approve" in answer) request.approve(answer.approve);
  else request.decline(answer.decline);
}

export function checkAnswers(answers: readonly unknown[]): void {
  if (!answers.every(isAnswer)) throw new Error(`An answer is ${CHOICES}.`);
}

function isAnswer(answer: unknown): boolean {
  if (!isObject(answer)) return answer === "approve" || answer === "decline" || answer === "ignore";
  if (Object.keys(answer).length !== 1) return false;
  if (!isObject(answer.approve)) return typeof answer.decline === "string";
  // `{ approve: { amount: 10 } }` would otherwise approve the arguments unedited.
  return Object.keys(answer.approve).every((key) => key === "args" || key === "remember");
}
