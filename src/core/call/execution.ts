// The work of the stages from `lookup` to `diff`. A page needs none of it before its first call.
export { admit } from "./admit.js";
export { askPerson, handOff } from "./confirm.js";
export { changesSinceRun, diffPage } from "./diff.js";
export { check, checkAtDeadline } from "./expect.js";
export { fetchRows } from "./fetch.js";
export { lookUp } from "./lookup.js";
export { askOutcome, awaitOutcome } from "./outcome.js";
export { askPolicy } from "./policy.js";
export { snapshotPage } from "./prepare.js";
export { run } from "./run.js";
export { runFlow, runRows } from "./runCalls.js";
export { validate, validateEdit } from "./validate.js";
export { awaitCommit, watchPage } from "./watch.js";
export { admitChanges } from "./admitChanges.js";
export { createReplayingActor } from "../replay/createActor.js";
