import { afterAll, expect, test } from "vitest";
import { openBundler } from "../../scripts/bundleSize.ts";

// The rest of dom/focus keeps the person's keys in their field, which every provider does.
const DRIVING =
  /dom\/(drivers|forms|notices|primitives)\/|dom\/focus\/(sole|shared)Focus|ElementBinding|machines\/(submission|controlTimeouts)/;

const bundler = await openBundler();
afterAll(bundler.close);

async function drivingCode(hooks) {
  const app = `export { createExecutor } from "surehand";
export { AgentProvider, ConfirmPrompt, useAgentTool, useFlow, useRecords, ${hooks} } from "surehand/react";`;
  const { modules } = await bundler.bundle(app);
  return modules.map(([name]) => name).filter((name) => DRIVING.test(name));
}

test("no chunk of an app without element tools or forms holds the code that drives them", async () => {
  expect(await drivingCode("")).toEqual([]);
});

test("an app with a form tool gets that code", async () => {
  expect(await drivingCode("useFormTool")).toContain("src/dom/forms/FormBinding.js");
});

test("an app that does not import the evaluations holds none of their code", async () => {
  const entries = ["", "/react", "/assistant", "/devtools", "/machines"];
  const app = entries.map((entry) => `export * from "surehand${entry}";`).join("\n");
  const names = (await bundler.bundle(app)).modules.map(([name]) => name);
  expect(names).toContain("src/assistant/gatewayChat.js");
  expect(names.filter((name) => /src\/evals\/|machines\/evaluation/.test(name))).toEqual([]);
});
