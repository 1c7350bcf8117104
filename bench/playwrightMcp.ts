import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { findChromium } from "../scripts/chromium.ts";
import type { Lab } from "./lab.ts";
import type { Exchange } from "./page/webmcp.tsx";

export interface PlaywrightMcp {
  call: (name: string, input: Record<string, unknown>) => Promise<Exchange & { isError: boolean }>;
  /** Clicks a row's checkbox, then takes a snapshot of that element alone. */
  toggle: () => Promise<Exchange[]>;
}

/** Its quickest documented set-up: no wait after an action, and no snapshot or code in a reply. */
export const TUNED = ["--timeout-settle=0", "--snapshot-mode=none", "--codegen=none"];

export async function withPlaywrightMcp<Result>(
  lab: Lab,
  query: string,
  flags: string[],
  work: (mcp: PlaywrightMcp) => Promise<Result>,
): Promise<Result> {
  const client = new Client({ name: "surehand-bench", version: "1" });
  const args = [
    join(import.meta.dirname, "node_modules/@playwright/mcp/cli.js"),
    "--headless",
    "--isolated",
    "--no-webmcp",
    `--executable-path=${findChromium()}`,
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...flags,
  ];
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args, cwd: lab.folder }),
  );

  const call: PlaywrightMcp["call"] = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const result = (content as { text?: string }[]).map(({ text }) => text).join("");
    return { call: name + JSON.stringify(input), result, isError: isError === true };
  };
  let done = false;
  async function toggle(): Promise<Exchange[]> {
    const click = await call("browser_click", { target: "#r5" });
    const snapshot = await call("browser_snapshot", { target: "#r5" });
    if (click.isError || snapshot.result.includes("[checked]") !== (done = !done)) {
      throw new Error(`Playwright MCP did not toggle the row: ${click.result} ${snapshot.result}`);
    }
    return [click, snapshot];
  }

  try {
    await call("browser_navigate", { url: lab.url + query });
    return await work({ call, toggle });
  } finally {
    await client.close();
  }
}
