import type { CallInfo } from "../../core/index.js";

/** The calls that the person started with a button, although they run with an agent's rights. */
export const clickedCalls = new WeakSet<CallInfo["actor"]>();
