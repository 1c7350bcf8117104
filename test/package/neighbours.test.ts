import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { current, installApp, tarball } from "./app.ts";
import { run } from "./run.ts";

// These installs take no flags, so npm adds every required peer and fails on a conflict.

const oldest = (name) => `${name}@${manifest.peerDependencies[name].match(/[\d.]+/)[0]}`;

test("a headless install brings XState, its React binding with React, and the Markdown parser, and no AI SDK or zod", async () => {
  const app = await installApp([tarball]);
  const installed = readdirSync(join(app, "node_modules")).filter((name) => name[0] !== ".");
  expect(installed).toEqual(
    expect.arrayContaining(["@xstate", "markdown-it", "react", "surehand", "xstate"]),
  );
  expect(installed.filter((name) => /^(react-dom|@ai-sdk|ai$|zod)/.test(name))).toEqual([]);
});

test.each([
  ["Valibot", [current("valibot"), current("@valibot/to-json-schema")], "valibot.mjs"],
  ["zod 3", ["zod@3", "zod-to-json-schema@3"], "zod3.mjs"],
])("an app on %s installs, and validates with its own schemas", async (name, packages, script) => {
  const app = await installApp([tarball, ...packages]);
  expect(existsSync(join(app, "node_modules/zod"))).toBe(name === "zod 3");
  expect(JSON.parse(await run(app, "node", script))).toMatchObject({
    refusal: expect.stringContaining('"double" was refused: `params` cannot produce JSON Schema'),
    inputSchema: { type: "object", properties: { by: { type: "number" } }, required: ["by"] },
    valid: { ok: true, data: 4 },
    invalid: { ok: false, error: { code: "INVALID_PARAMS" } },
  });
});

test.each([
  ["the oldest AI SDK 6 and zod 3", [oldest("ai"), oldest("@ai-sdk/react"), "zod@3"], "node"],
  ["AI SDK 7", ["ai@7", "@ai-sdk/react@4", "node@22"], "node_modules/.bin/node"],
])("an app on %s installs, and its gateway hands over a call", async (_, packages, node) => {
  const app = await installApp([tarball, current("react"), current("react-dom"), ...packages]);
  const output = await run(app, node, "chat.mjs");
  expect(output).toContain("busy: false");
  expect(output).toMatch(/"type":"tool-input-available".*"toolName":"read_page"/);
});
