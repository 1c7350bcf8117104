import * as react from "surehand/react";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openBundler } from "../../scripts/bundleSize.ts";
import { entries } from "../../scripts/entries.ts";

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

// How an app imports each part, its modules, and texts that only it has a use for.
const EXTRAS = [
  [
    "the evaluations",
    'export * from "surehand/evals";',
    /src\/evals\/|machines\/evaluation/,
    ["passAll"],
  ],
  [
    "the guide",
    'export { useGuide } from "surehand/react";',
    /guide/i,
    ["point_at", "pointAt", "Show where", "指出"],
  ],
  [
    "OpenTelemetry",
    'export { trace } from "@opentelemetry/api";',
    /@opentelemetry/,
    ["@opentelemetry/"],
  ],
];

describe("an app that imports everything else", () => {
  const hooks = Object.keys(react).filter((name) => name !== "useGuide");
  const app = Object.keys(entries)
    .filter((entry) => entry !== "surehand/evals")
    .map(
      (entry) =>
        `export ${entry === "surehand/react" ? `{ ${hooks.join()} }` : "*"} from "${entry}";`,
    )
    .join("\n");
  let without, withAll;
  beforeAll(async () => {
    without = await bundler.bundle(app);
    withAll = await bundler.bundle([app, ...EXTRAS.map(([, line]) => line)].join("\n"));
  });

  test.each(EXTRAS)("holds no module or text of %s until it imports that", (_, __, path, texts) => {
    const tracesIn = ({ modules, code }) => ({
      modules: modules.map(([name]) => name).filter((name) => path.test(name)),
      texts: texts.filter((text) => code.includes(text)),
    });
    expect(tracesIn(without)).toEqual({ modules: [], texts: [] });
    expect(tracesIn(withAll)).toEqual({
      modules: expect.arrayContaining([expect.any(String)]),
      texts,
    });
  });
});
