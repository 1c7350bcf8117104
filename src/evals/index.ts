export { added, removed } from "./changes.js";
export { evaluate } from "./evaluate.js";
export { scriptedModel, type ScriptedReply } from "./scriptedModel.js";
export type { EvalApp, EvalCase, EvalOptions, EvalReport, EvalRun } from "./types.js";
