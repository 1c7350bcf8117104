// Prints the size table of docs/performance.md, and fails if the typical app is over its limit.
import { parseArgs } from "node:util";
import { openBundler } from "./bundleSize.ts";

// It guards against growth that nobody meant. The goal is 75 kB, which is missed.
const LIMIT = 114_000;

const CORE = 'export { createExecutor } from "surehand";';
const TYPICAL = `${CORE} export { AgentProvider, useAgentTool, useRecords } from "surehand/react";`;
const REACT = `${CORE} export * from "surehand/react";`;

const APPS = {
  "`createExecutor` from `surehand`": CORE,
  "That, with `AgentProvider`, `useAgentTool` and `useRecords`": TYPICAL,
  "That, with all of `surehand/react`": REACT,
  ...Object.fromEntries(
    ["webmcp", "devtools", "assistant"].map((entry) => [
      `All of \`surehand/react\`, with \`surehand/${entry}\``,
      `${REACT} export * from "surehand/${entry}";`,
    ]),
  ),
};

const { values: options } = parseArgs({ options: { modules: { type: "boolean" } } });
const bundler = await openBundler();
try {
  console.log("| The app imports | After gzip |\n| --- | --- |");
  for (const [title, app] of Object.entries(APPS)) {
    const { size } = await bundler.bundle(app);
    console.log(`| ${title} | ${(size / 1_000).toFixed(1)} kB |`);
  }

  const { size, modules } = await bundler.bundle(TYPICAL);
  if (size > LIMIT || options.modules) {
    console.log("\nCharacters of each module, before minification:");
    for (const [name, length] of modules) console.log(String(length).padStart(8), name);
  }
  console.log(`\nThe provider and two hooks take ${size} bytes after gzip. The limit is ${LIMIT}.`);
  if (size > LIMIT) process.exitCode = 1;
} finally {
  await bundler.close();
}
