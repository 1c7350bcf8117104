"use client";

export { type AssistantLabels, assistantLabels } from "./labels.js";
export { Assistant, type AssistantProps } from "./panel/Assistant.js";
export type { LoopLimit } from "../../machines/turn.types.js";
export type { TurnCall, TurnChange, TurnProblem, TurnSummary } from "./summary/types.js";
export { type AssistantChat, type AssistantOptions, useAssistant } from "./useAssistant.js";
export type { ChatToolsOptions } from "./useChatLink.js";
export { type ChatTools, useChatTools } from "./useChatTools.js";
