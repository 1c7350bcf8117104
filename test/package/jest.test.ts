import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../runNode.ts";
import { current, installApp, tarball } from "./app.ts";
import { run } from "./run.ts";

const APP_PACKAGES = [
  "react",
  "react-dom",
  "zod",
  "ai",
  "@ai-sdk/react",
  "@mcp-b/webmcp-polyfill",
  "@testing-library/dom",
  "@testing-library/react",
  "jest-fixed-jsdom",
];

test("an app's tests pass under Jest with jsdom, set up as the docs say", async () => {
  const docs = readFileSync(join(root, "docs/testing.md"), "utf8");
  const jest = docs.match(/^npm install --save-dev (jest .*)/m)[1].split(" ");
  const app = await installApp(
    ["--ignore-scripts", tarball, ...jest, ...APP_PACKAGES.map(current)],
    "jest",
  );
  for (const [, code, file] of docs.matchAll(/```js\n(\/\/ (\S+\.cjs)\n[^]*?)```/g)) {
    writeFileSync(join(app, file), code);
  }

  const flags = ["--json", "--runInBand", "--cacheDirectory=.cache", "--testTimeout=30000"];
  const report = JSON.parse(await run(app, "node", "node_modules/jest/bin/jest.js", ...flags));
  expect(report).toMatchObject({ success: true, numPassedTestSuites: 2, numPendingTests: 0 });
});
