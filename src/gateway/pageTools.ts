import { jsonSchema, type ToolSet, type UIMessageChunk } from "ai";
import { arrayAt, objectAt, stringAt } from "./fields.js";
import { malformed } from "./refusal.js";
import { withAppNames } from "./schemas/names.js";
import { Inexpressible } from "./schemas/schema.js";
import { translateSchema, type Translation } from "./schemas/translate.js";
import { type Originals, wellFormed, withOriginals } from "./wellFormed.js";

// OpenAI's limits.
const MAX_TOOLS = 128;
const TOOL_NAME = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;

export interface PageTool extends Translation {
  description: string;
  originals: Originals;
}

/** By name, the tools that can be offered to a model. */
export type PageTools = Map<string, PageTool>;

/** Checks a request's `tools` and translates their schemas. `log` is told of each that is left out. */
export function readPageTools(tools: unknown = [], log: (line: string) => void): PageTools {
  const list = arrayAt("tools", tools);
  if (list.length > MAX_TOOLS) {
    throw malformed(`it has ${list.length} tools, and the limit is ${MAX_TOOLS}`);
  }

  const names = new Set<string>();
  const offered: PageTools = new Map();
  for (const [index, entry] of list.entries()) {
    const path = `tools[${index}]`;
    const originals: Originals = new Map();
    const tool = objectAt(path, wellFormed(entry, originals));
    const name = stringAt(`${path}.name`, tool.name);
    if (!TOOL_NAME.test(name)) throw malformed(`${path}.name must match ${TOOL_NAME.source}`);
    if (names.has(name)) throw malformed(`${path}.name is the name of an earlier tool`);
    names.add(name);
    const schema = objectAt(`${path}.inputSchema`, tool.inputSchema);
    if (schema.type !== undefined && schema.type !== "object") {
      throw malformed(`${path}.inputSchema.type must be "object"`);
    }
    const description = stringAt(`${path}.description`, tool.description);

    try {
      offered.set(name, { description, originals, ...translateSchema(schema) });
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      log(`The tool "${name}" is not offered to the model, because ${error.message}.`);
    }
  }
  return offered;
}

/** AI SDK tools with no `execute`. `readInput` makes a call's input from what the model sent. */
export function sdkToolsOf(
  tools: PageTools,
  readInput: (sent: unknown, tool: PageTool) => unknown = (sent) => sent,
): ToolSet {
  // No prototype, or a call of "constructor" would find a tool.
  const set: ToolSet = Object.create(null);
  for (const [name, tool] of tools) {
    set[name] = {
      // Dynamic, so that the SDK keeps the past results of a tool that has since unmounted.
      type: "dynamic",
      description: tool.description,
      // Nothing is refused here: the executor validates, and answers with a receipt.
      inputSchema: jsonSchema(tool.schema, {
        validate: (sent) => ({ success: true, value: readInput(sent, tool) }),
      }),
      // Strict modes reject optional fields.
      strict: false,
    };
  }
  return set;
}

/** Gives each call the app's names for its params, and the metadata for replaying it as it was sent. */
export async function* restoreNames(
  chunks: AsyncIterable<UIMessageChunk>,
  tools: PageTools,
): AsyncGenerator<UIMessageChunk> {
  for await (const chunk of chunks) {
    if (chunk.type !== "tool-input-available" && chunk.type !== "tool-input-error") {
      yield chunk;
      continue;
    }
    const { input, metadata } = inputForPage(chunk.input, tools.get(chunk.toolName));
    const providerMetadata = { ...chunk.providerMetadata, ...metadata };
    yield { ...chunk, input, ...(metadata && { providerMetadata }) };
  }
}

/** What the model sent, in the page's own names and texts. */
export function inputForPage(
  sent: unknown,
  tool: PageTool | undefined,
): ReturnType<typeof withAppNames> {
  const { input, metadata } = withAppNames(sent, tool?.aliases);
  return { input: withOriginals(input, tool?.originals), metadata };
}
