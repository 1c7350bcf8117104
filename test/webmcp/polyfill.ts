import { cleanupWebMCPPolyfill, initializeWebMCPPolyfill } from "@mcp-b/webmcp-polyfill";
import { exposeToWebMCP } from "surehand/webmcp";
import { expect, onTestFinished } from "vitest";

/** Exposes an executor through the real polyfill, and gives an outside agent's view of it. */
export function exposeToPolyfill(executor) {
  initializeWebMCPPolyfill();
  const stop = exposeToWebMCP(executor);
  const { modelContext } = document;
  onTestFinished(async () => {
    stop();
    await expect.poll(() => modelContext.getTools(), { interval: 1 }).toEqual([]);
    cleanupWebMCPPolyfill();
  });
  const tool = async (name) => (await modelContext.getTools()).find((it) => it.name === name);
  return {
    tool,
    call: async (name, args = {}, options) =>
      JSON.parse(await modelContext.executeTool(await tool(name), JSON.stringify(args), options)),
  };
}
