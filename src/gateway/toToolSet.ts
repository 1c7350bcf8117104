import { jsonSchema, type ToolSet } from "ai";
import { arrayAt, objectAt, stringAt } from "./fields.js";
import { malformed } from "./refusal.js";

const MAX_TOOLS = 128;
const TOOL_NAME = /^[a-zA-Z_][a-zA-Z0-9_-]{0,63}$/;

/**
 * Turns the `tools` of a request's body into AI SDK tools. They have no `execute`, so each call
 * goes back to the page. Throws, naming the fault, unless `tools` is absent or a list of at most
 * 128 like those of `executor.tools()`.
 *
 * @example
 * // Your own tools come last, so that the browser cannot replace one.
 * streamText({ model, messages, tools: { ...toToolSet(body.tools), ...serverTools } });
 */
export function toToolSet(tools: unknown = []): ToolSet {
  const list = arrayAt("tools", tools);
  if (list.length > MAX_TOOLS) {
    throw malformed(`it has ${list.length} tools, and the limit is ${MAX_TOOLS}`);
  }

  // No prototype, or a call of "constructor" would find a tool.
  const set: ToolSet = Object.create(null);
  for (const [index, entry] of list.entries()) {
    const path = `tools[${index}]`;
    const tool = objectAt(path, entry);
    const name = stringAt(`${path}.name`, tool.name);
    if (!TOOL_NAME.test(name)) throw malformed(`${path}.name must match ${TOOL_NAME.source}`);
    if (name in set) throw malformed(`${path}.name is the name of an earlier tool`);
    const schema = objectAt(`${path}.inputSchema`, tool.inputSchema);
    if (schema.type !== "object") throw malformed(`${path}.inputSchema.type must be "object"`);

    set[name] = {
      // Dynamic, so that the SDK keeps the past results of a tool that has since unmounted.
      type: "dynamic",
      description: stringAt(`${path}.description`, tool.description),
      // Nothing is validated here: the executor does that, and answers with a receipt.
      inputSchema: jsonSchema({ properties: {}, ...schema }),
      // Strict modes reject optional fields and `oneOf`.
      strict: false,
    };
  }
  return set;
}
