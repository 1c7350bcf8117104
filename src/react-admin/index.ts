"use client";

export { AdminAgent, type AdminAgentProps } from "./AdminAgent.js";
export type { AdminResource } from "./options.js";
export { useSaveOutcome } from "./useSaveOutcome.js";
