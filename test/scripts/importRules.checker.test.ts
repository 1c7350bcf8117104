import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { root, runNode } from "../runNode.ts";

const REACT = ["react", "react-dom/client"];
const MAY_IMPORT = {
  machines: [],
  "src/core": ["machines"],
  "src/dom": ["src/core"],
  "src/webmcp": ["src/core"],
  "src/gateway": ["machines", "ai"],
  "src/ui": ["src/core", "src/dom", ...REACT],
  "src/react": ["machines", "src/core", "src/dom", "src/ui", ...REACT, "@xstate/react"],
  "src/devtools": [
    "machines",
    "src/core",
    "src/dom",
    "src/ui",
    "src/react",
    ...REACT,
    "@xstate/react",
  ],
  "src/assistant": [
    "machines",
    "src/core",
    "src/ui",
    "src/react",
    "ai",
    "@ai-sdk/react",
    ...REACT,
    "@xstate/react",
  ],
  "src/react-admin": ["machines", "src/core", "src/dom", "src/ui", "src/react", ...REACT],
  "src/evals": [
    "machines",
    "src/core",
    "src/dom",
    "src/assistant",
    "src/gateway",
    "src/testing",
    "ai",
  ],
  "src/testing": ["machines", "src/core", "src/dom"],
};
const FOLDERS = Object.keys(MAY_IMPORT);
const OUTSIDE_CORE = FOLDERS.filter((folder) => !["machines", "src/core"].includes(folder));
const CORE_FILES = ["index", "host", "runtime", "call/start"];
const PACKAGES = [
  ...REACT,
  "xstate",
  "@xstate/react",
  "ai",
  "ai/test",
  "@ai-sdk/react",
  "@ai-sdk/openai-compatible",
  "@statelyai/inspect",
  "zod",
  "zod/v4/core",
  "surehand",
  "surehand/react",
];
const TARGETS = [...FOLDERS, ...PACKAGES];

const project = mkdtempSync(join(tmpdir(), "surehand-"));
afterAll(() => rmSync(project, { recursive: true }));
let refusals;

/** Writes a file whose nth line imports the nth target. */
function writeImports(file, keyword = "import") {
  const folder = posix.dirname(file);
  const lines = TARGETS.map((target, index) => {
    const path = posix.relative(folder, `${target}/index.js`).replace(/^(?!\.)/, "./");
    return `${keyword} { A${index} } from "${FOLDERS.includes(target) ? path : target}";`;
  });
  mkdirSync(join(project, folder), { recursive: true });
  writeFileSync(join(project, file), lines.join("\n"));
}

function allowedIn(file, targets = TARGETS) {
  const lines = refusals
    .filter(({ filename }) => filename === file)
    .map(({ labels }) => labels[0].span.line);
  return new Set(targets.filter((_, index) => !lines.includes(index + 1)));
}

beforeAll(() => {
  cpSync(join(root, ".oxlintrc.json"), join(project, ".oxlintrc.json"));
  for (const folder of FOLDERS) {
    writeImports(`${folder}/top.ts`);
    writeImports(`${folder}/one/two/deep.tsx`);
  }
  writeImports("src/gateway/types.ts", "import type");
  writeImports("examples/app/main.ts");
  for (const folder of OUTSIDE_CORE) {
    const lines = CORE_FILES.map((file, i) => `import type { A${i} } from "../core/${file}.js";`);
    writeFileSync(join(project, folder, "core.ts"), lines.join("\n"));
  }
  const oxlint = join(root, "node_modules/oxlint/bin/oxlint");
  const { output } = runNode([oxlint, "--format", "json"], { cwd: project });
  refusals = JSON.parse(output).diagnostics.filter(({ code }) => /restricted-imports/.test(code));
}, 60_000);

test.each(FOLDERS)("the linter holds %s to its imports, at any depth", (folder) => {
  const allowed = new Set([folder, "xstate", ...MAY_IMPORT[folder]]);
  expect(allowedIn(`${folder}/top.ts`)).toEqual(allowed);
  expect(allowedIn(`${folder}/one/two/deep.tsx`)).toEqual(allowed);
});

test.each(OUTSIDE_CORE)("of the core, %s may import only the index and the host", (folder) => {
  expect(allowedIn(`${folder}/core.ts`, CORE_FILES)).toEqual(new Set(["index", "host"]));
});

test("the gateway may import the core's types", () => {
  expect(allowedIn("src/gateway/types.ts")).toEqual(
    new Set(["src/gateway", "machines", "src/core", "xstate", "ai"]),
  );
});

test("an example imports the library by name only", () => {
  expect(allowedIn("examples/app/main.ts")).toEqual(new Set(PACKAGES));
});
