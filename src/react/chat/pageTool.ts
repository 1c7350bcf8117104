import type { JsonObject, Receipt, Tool } from "../../core/index.js";

/**
 * What a chat library knows of one call.
 *
 * @example
 * const call: PageToolCall = { id: toolCallId, signal: abortSignal };
 */
export interface PageToolCall {
  /**
   * The model's id for the call. If the chat sends a call again before it has had the receipt, the
   * call does not run twice. After that, the id is free for another call.
   */
  id?: string | undefined;
  /** Aborting it cancels the call. */
  signal?: AbortSignal | undefined;
}

/** A Standard Schema that is also a Standard JSON Schema. */
export interface StandardParams {
  readonly "~standard": {
    readonly version: 1;
    readonly vendor: string;
    readonly validate: (value: unknown) => { value: Record<string, unknown> };
    readonly jsonSchema: Record<"input" | "output", () => JsonObject>;
  };
}

/**
 * One of the page's tools, for a chat library.
 *
 * @example
 * const run = (tool: PageTool) => tool.execute({ text: "Call the bank" }, { id: "call_1" });
 */
export interface PageTool extends Tool {
  /** `inputSchema` as a Standard Schema. It accepts anything, so that wrong arguments get a receipt. */
  standardSchema: StandardParams;
  /** The page no longer has the tool, so a model should not be offered it. */
  removed: boolean;
  /** Calls the tool as `"assistant"`. It never rejects: a failure is a receipt too. */
  execute: (args: unknown, call?: PageToolCall) => Promise<Receipt>;
}

export function standardSchemaOf(inputSchema: JsonObject): StandardParams {
  // CopilotKit edits the schema that it is given.
  const copy = (): JsonObject => structuredClone(inputSchema);
  return {
    "~standard": {
      version: 1,
      vendor: "surehand",
      validate: (value) => ({ value: value as Record<string, unknown> }),
      jsonSchema: { input: copy, output: copy },
    },
  };
}
