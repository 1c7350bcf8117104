export { createTestAgent } from "./agent.js";
export type { TestAgent, TestAgentOptions, TestCall } from "./agent.types.js";
export type { Answer } from "./answers.js";
export { findUndeclared } from "./findUndeclared.js";
export { callAt, type CallGoal, standInEffects } from "./standIns.js";
export type { CallStatePath } from "./statePath.js";
