import type { Receipt, Tool } from "../core/index.js";

export interface ToolListing extends Tool {
  annotations: { readOnlyHint: boolean; consequentialHint: boolean; untrustedContentHint: boolean };
}

/** A polyfill may pass no options. */
export type Execute = (input: unknown, options?: { signal?: AbortSignal }) => Promise<Receipt>;

/** The part of WebMCP that we use. Aborting the signal unregisters the tool. */
export interface ModelContext {
  registerTool(
    tool: ToolListing & { execute: Execute },
    options: { signal: AbortSignal },
  ): Promise<void>;
}

export function findModelContext(): ModelContext | undefined {
  return (globalThis as { document?: { modelContext?: ModelContext } }).document?.modelContext;
}
