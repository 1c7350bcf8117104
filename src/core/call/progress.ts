import { isProgressDue } from "../../../machines/ageLimits.js";
import type { RunContext } from "../actions/declaration.js";
import type { Runtime } from "../runtime.js";
import type { Call } from "./call.js";

const STEPS = 100;

/** After the first hundred reports, it passes on only one for each per cent, or after a pause. */
export function createProgress({ send, facts }: Call, { now }: Runtime): RunContext["progress"] {
  let last = { reports: 0, step: 0, at: 0 };
  return (given, total) => {
    if (!Number.isFinite(given) || !Number.isFinite(total) || given < 0 || total <= 0) return;
    const done = Math.min(given, total);
    const step = Math.floor((STEPS * done) / total);
    const isMinor = last.reports >= STEPS && step === last.step;
    if (isMinor && !isProgressDue(now() - last.at, facts().timeouts)) return;
    last = { reports: last.reports + 1, step, at: now() };
    send({ type: "run.progressed", done, total });
  };
}
