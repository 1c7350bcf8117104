"use client";

export { AgentProvider, type AgentProviderProps } from "./AgentProvider.js";
export { agUiCall, agUiSubscriber } from "./chat/agUi.js";
export type { PageTool, PageToolCall } from "./chat/pageTool.js";
export { type PageTools, type PageToolsOptions, usePageTools } from "./chat/usePageTools.js";
export { useExecutor } from "./context.js";
export { ConfirmPrompt, type ConfirmPromptProps } from "./prompt/ConfirmPrompt.js";
export { type ConfirmLabels, confirmLabels } from "./prompt/labels.js";
export { useAgentState } from "./useAgentState.js";
export { useAgentTool } from "./useAgentTool.js";
export { useCalls } from "./useCalls.js";
export { useConfirmation } from "./useConfirmation.js";
export { useGuide } from "./useGuide.js";
export { useNotices } from "./useNotices.js";
export { usePages } from "./usePages.js";
export { useRecords } from "./useRecords.js";
export {
  type ElementTool,
  useElementTool,
  useElementTool as usePlingTool,
} from "./useElementTool.js";
export { useFlow } from "./useFlow.js";
export { type FormTool, useFormTool } from "./useFormTool.js";
export { useResource } from "./useResource.js";
export { useScope } from "./useScope.js";
