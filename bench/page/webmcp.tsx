import { flushSync } from "react-dom";
import type { Receipt } from "surehand";
import { exposeToWebMCP } from "surehand/webmcp";
import { useWebMCP } from "usewebmcp";
import { compare, type Comparison } from "../stats.ts";
import { List, type ToolsProps } from "./List.tsx";
import { ensure, samplesFor, quiet, show, timed } from "./stage.ts";
import { ensureToggled, ROW, showSurehandList } from "./toggle.tsx";

interface ModelContext {
  getTools: () => Promise<{ name: string }[]>;
  executeTool: (tool: object, input: object) => Promise<string>;
}

/** One tool call as a model would pay for it. */
export interface Exchange {
  call: string;
  result: string;
}

const inputSchema = {
  type: "object",
  properties: { id: { type: "string" } },
  required: ["id"],
} as const;

// At its best: in a component of its own, so that the hook's state does not re-render the list,
// and flushed, so that the getter never reads the old value.
function PeerTools({ rows, toggle }: ToolsProps): null {
  useWebMCP({
    name: "peer_toggle",
    description: "Complete or reopen a task.",
    inputSchema,
    execute({ id }) {
      flushSync(() => toggle(id));
      return "ok";
    },
  });
  useWebMCP({
    name: "peer_get",
    description: "Read a task.",
    inputSchema,
    execute: ({ id }) => rows.find((row) => row.id === id),
  });
  return null;
}

/** Calls tools through the browser's own WebMCP, and gives their results as JSON text. */
export async function nativeTools(): Promise<(name: string, input: object) => Promise<string>> {
  await quiet();
  const context = (document as unknown as { modelContext: ModelContext }).modelContext;
  const tools = new Map((await context.getTools()).map((tool) => [tool.name, tool]));
  return (name, input) => context.executeTool(tools.get(name) as object, input);
}

/** The text that an MCP client hands the model. */
export function textOf(result: string): string {
  return (JSON.parse(result) as { content: [{ text: string }] }).content[0].text;
}

async function jobs(count: number): Promise<Record<"ours" | "theirs", () => Promise<Exchange[]>>> {
  exposeToWebMCP(showSurehandList(count));
  show(<List count={count} Tools={PeerTools} />);
  const execute = await nativeTools();
  const exchange = async (name: string, input: object): Promise<Exchange> => ({
    call: name + JSON.stringify(input),
    result: await execute(name, input),
  });
  let done = false;

  return {
    async ours() {
      const toggled = await exchange("toggle", { record: ROW });
      ensureToggled(JSON.parse(toggled.result) as Receipt);
      return [toggled];
    },
    async theirs() {
      const both = [
        await exchange("peer_toggle", { id: ROW }),
        await exchange("peer_get", { id: ROW }),
      ];
      const texts = both.map(({ call, result }) => ({ call, result: textOf(result) }));
      ensure(texts[1]?.result.includes(String((done = !done))), "the getter read an old value");
      return texts;
    },
  };
}

export async function toggleBesideUseWebMcp(count: number): Promise<Comparison> {
  const { ours, theirs } = await jobs(count);
  return compare(timed(ours), timed(theirs), samplesFor(count));
}

export async function exchanges(): Promise<Record<"ours" | "theirs", Exchange[]>> {
  const { ours, theirs } = await jobs(1_000);
  return { ours: await ours(), theirs: await theirs() };
}
