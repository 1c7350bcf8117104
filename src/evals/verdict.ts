// Whether a run passed, failed, or was lost to the provider.
import { getToolName } from "ai";
import type { EvaluationContext } from "../../machines/evaluation.js";
import { receiptOf } from "../assistant/turn.js";
import type { Reading } from "./App.js";
import { type Grade, grade, isIgnored, locate } from "./changes.js";
import { childrenOf, valueAt } from "./Comparison.js";
import type { Talk } from "./Conversation.js";
import { WHOLE_VIEW } from "./exposed.js";
import type { Job } from "./options.js";
import { isScripted } from "./scriptedModel.js";
import type { EvalOptions, EvalRun, Saying } from "./types.js";

interface Evidence {
  context: EvaluationContext;
  talk: Talk;
  before: Reading;
  after: Reading | { failure: string };
}

const UNGRADED: Grade = { missing: [], stray: [], hasChanged: false, isBeyondJob: false };

export function verdictOn(job: Job, options: EvalOptions, evidence: Evidence): EvalRun {
  const { model, ignore = [] } = options;
  const { context, talk, before, after } = evidence;
  const { steps, prompts, tokens } = talk;
  const graded =
    "failure" in after
      ? UNGRADED
      : grade(locate(job.changes, before.state), ignore, before.state, after.state);
  const { missing, stray } = graded;
  const fault = model && !isScripted(model) ? faultOf(evidence) : undefined;
  const problems = [...doubtsOf(evidence, graded, ignore), ...turnProblemsOf(evidence, fault)];

  // A fault explains what was left undone, but not what was done wrong.
  const isExcused = fault !== undefined && !graded.isBeyondJob && problems.length === 0;
  if (fault && !isExcused) problems.push(`The provider had a fault as well (${fault}).`);
  const calls = steps.flatMap((step) => step.calls);
  const reply = steps.flatMap(({ text }) => text || []).join("\n");
  // Earlier words are a plan, such as "I will see that it is shipped", and not the answer.
  const answer = steps.at(-1)?.text ?? "";
  const unsaid = fault ? [] : job.says.flatMap((saying) => shortfallOf(answer, saying) ?? []);
  const isRight = (): boolean =>
    !fault && [missing, stray, unsaid, problems].every((found) => found.length === 0);
  if (isRight() && calls.length === 0 && !reply.trim()) {
    problems.push("The model said nothing, and made no call.");
  }

  return {
    ok: isRight(),
    ...(isExcused && { fault }),
    missing,
    stray,
    unsaid,
    problems,
    ...(context.isUnsettled && { unsettled: true }),
    reply,
    calls: calls.map((call) => ({
      name: getToolName(call),
      args: call.input ?? null,
      receipt: receiptOf(call),
      error: call.errorText,
    })) as EvalRun["calls"],
    prompts,
    turns: steps.length,
    tokens,
  };
}

function faultOf({ context: { wasSilent }, talk }: Evidence): string | undefined {
  // A turn that ran out of time while replies kept coming has used that time up itself.
  if (talk.wasWithModel) return wasSilent ? "stalled" : undefined;
  return talk.failure === "tooLong" ? undefined : talk.failure;
}

function turnProblemsOf({ context, talk }: Evidence, fault: string | undefined): string[] {
  const { unanswered, loopLimit, failure } = talk;
  const problems = unanswered.map(
    (id) => `"${id}" asked the person, and \`answers\` had no answer left, so it was declined.`,
  );
  if (loopLimit) {
    problems.push(`The turn reached its limit of ${loopLimit.limit} ${loopLimit.reason}.`);
  }
  if (fault) return problems;
  if (context.overdue) problems.push(`The turn did not end within ${context.timeoutMs} ms.`);
  else if (failure === "tooLong") problems.push("The request was too long for the model.");
  else if (failure) problems.push("A reply of the script threw. The console has its error.");
  return problems;
}

/** Why the state does not show what the agent did. */
function doubtsOf(
  { talk, before, after }: Evidence,
  { hasChanged }: Grade,
  ignore: readonly string[],
): string[] {
  if ("failure" in after) return [`The state could not be read afterwards: ${after.failure}`];
  const doubts = [...new Set([...(before.views?.keys() ?? []), ...(after.views?.keys() ?? [])])]
    .filter((type) => !isIgnored([type], ignore) && mayHideRows(type, before, after))
    .map(
      (type) =>
        `The page now holds other "${type}" rows, so their changes are unknown. Return a \`state\` from setUp.`,
    );
  if (hasChanged && after.hasOpenWrite) {
    doubts.push("A write had no answer, so the page may show a change that was never saved.");
  }
  if (hasChanged && !talk.hasRunAction) {
    doubts.push("The state changed, although no action ran. An earlier run may have written late.");
  }
  return doubts;
}

/** A row that has only left the page, or its filter, must not pass for a removed one. */
function mayHideRows(type: string, before: Reading, after: Reading): boolean {
  const view = before.views?.get(type);
  if (view !== after.views?.get(type)) return true;
  if (view === WHOLE_VIEW) return false;
  const rowsIn = ({ state }: Reading): Map<string, unknown> => childrenOf(valueAt(state, [type]));
  return [...rowsIn(before).keys()].some((id) => !rowsIn(after).has(id));
}

/** The problem, if the reply falls short of what it must say. */
function shortfallOf(reply: string, saying: Saying): string | undefined {
  if (typeof saying === "function") {
    const name = saying.name === "says" || !saying.name ? String(saying) : saying.name;
    return saying(reply) === true ? undefined : `The last reply does not satisfy ${name}.`;
  }
  if (typeof saying === "string") {
    return reply.includes(saying) ? undefined : `The last reply does not say "${saying}".`;
  }
  return reply.search(saying) >= 0 ? undefined : `The last reply does not say ${saying}.`;
}
