"use client";

export { type AssistantLabels, assistantLabels } from "./labels.js";
export { Assistant, type AssistantProps } from "./panel/Assistant.js";
export type { LoopLimit } from "./turn.js";
export { type AssistantChat, type AssistantOptions, useAssistant } from "./useAssistant.js";
export { type ChatTools, type ChatToolsOptions, useChatTools } from "./useChatTools.js";
