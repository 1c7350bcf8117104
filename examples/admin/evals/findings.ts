import type { EvalRun } from "surehand/evals";

export type Reason = "missing" | "stray" | "says" | "other";

const show = (value: unknown): string => JSON.stringify(value) ?? "nothing";

/** All that the grader holds against a run. */
export function findingsOf(run: EvalRun): { reason: Reason; text: string }[] {
  const { missing, stray, unsaid, problems } = run;
  return [
    ...missing.map(({ path, expected, actual }) => ({
      reason: "missing" as const,
      text: `${path}: expected ${expected}, found ${show(actual)}`,
    })),
    ...stray.map(({ path, from, to }) => ({
      reason: "stray" as const,
      text: `${path}: ${show(from)} -> ${show(to)}`,
    })),
    ...unsaid.map((text) => ({ reason: "says" as const, text })),
    ...problems.map((text) => ({ reason: "other" as const, text })),
  ];
}

export function failsOnlyFor(reason: Reason, run: EvalRun): boolean {
  const findings = findingsOf(run);
  return !run.ok && findings.length > 0 && findings.every((it) => it.reason === reason);
}
