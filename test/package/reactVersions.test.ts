import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { runNode } from "../runNode.ts";
import { installApp } from "./app.ts";

// React's versions differ in what they clean up in a suspended tree. `npm test` has the newest,
// and `npm run test:react18` has 18.3.
test.each([
  ["the oldest that is supported", "18.2.0"],
  ["the oldest 19", "19.0.0"],
  ["the one inside Next.js 15.5", "19.2.0-canary-0bdb9206-20250818"],
])("on React, %s, providers and declarations are seen to leave", async (_, version) => {
  const app = await installApp([`react@${version}`, `react-dom@${version}`]);
  const { status, output } = runNode(
    [
      "node_modules/vitest/vitest.mjs",
      "run",
      "--config=test/react18/vitest.config.ts",
      "test/react/leaving.test.tsx",
    ],
    { env: { ...process.env, SUREHAND_REACT_FOLDER: `${pathToFileURL(app).href}/` } },
  );
  expect({ status, output }).toEqual({ status: 0, output: expect.stringContaining("passed") });
});
