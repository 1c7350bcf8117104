import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { entries } from "../../scripts/entries.ts";
import { root } from "../runNode.ts";
import { current, installApp, tarball } from "./app.ts";
import { run } from "./run.ts";

const REACT = ["react", "react-dom", "@types/react"];
// The SDK's own declarations need these two packages of types.
const AI = ["ai", "zod", "@types/node", "@types/json-schema"];

const RA_CORE = [
  "ra-core",
  "@tanstack/react-query",
  "react-hook-form",
  "react-router",
  "react-router-dom",
];

const APPS = [
  {
    name: "a headless app",
    packages: [],
    exports: {
      surehand: "createExecutor",
      "surehand/machines": "callMachine",
      "surehand/testing": "createTestAgent",
      "surehand/webmcp": "exposeToWebMCP",
    },
  },
  {
    name: "a React app without the AI SDK",
    packages: REACT,
    exports: { "surehand/react": "AgentProvider", "surehand/devtools": "Devtools" },
  },
  {
    name: "a server without React",
    packages: AI,
    exports: { "surehand/gateway": "createGateway", "surehand/evals": "evaluate" },
  },
  {
    name: "an app with the assistant",
    packages: [...REACT, ...AI, "@ai-sdk/react"],
    exports: { "surehand/assistant": "Assistant" },
  },
  {
    name: "an app on ra-core, without MUI",
    packages: [...REACT, ...RA_CORE],
    exports: { "surehand/react-admin": "AdminAgent" },
  },
];

test("the apps below cover every entry", () => {
  expect(APPS.flatMap((app) => Object.keys(app.exports)).toSorted()).toEqual(
    Object.keys(entries).toSorted(),
  );
});

describe.each(APPS)("$name", ({ packages, exports }) => {
  let app;

  beforeAll(async () => {
    // With this flag npm adds no peer by itself, so the app has only what it names.
    app = await installApp(["--legacy-peer-deps", tarball, ...packages.map(current)]);
  });

  test("has no peer that it does not name", () => {
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers.filter((name) => existsSync(join(app, "node_modules", name)))).toEqual(
      peers.filter((name) => packages.includes(name)),
    );
  });

  test.each(Object.entries(exports))("imports %s", async (entry, name) => {
    const code = `import { ${name} } from "${entry}"; console.log(Boolean(${name}));`;
    expect(await run(app, "node", "--input-type=module", "--eval", code)).toBe("true");
  });

  test("has no MUI", () => {
    expect(existsSync(join(app, "node_modules/@mui"))).toBe(false);
  });

  test.each([
    ["bundler", "preserve"],
    ["nodenext", "nodenext"],
  ])("has sound types under %s, with no skipLibCheck", async (moduleResolution, module) => {
    const uses = Object.entries(exports).map(
      ([entry, name]) => `import { ${name} } from "${entry}";
        // @ts-expect-error: it would pass if its type were any.
        ${name} satisfies number;`,
    );
    const types = packages.includes("@types/node") ? ["node"] : [];
    const compilerOptions = {
      module,
      moduleResolution,
      types,
      target: "es2023",
      strict: true,
      skipLibCheck: false,
    };
    writeFileSync(join(app, "main.ts"), uses.join("\n"));
    writeFileSync(
      join(app, "tsconfig.json"),
      JSON.stringify({ compilerOptions, files: ["main.ts"] }),
    );
    expect(await run(root, "npx", "tsc", "--noEmit", "--project", app)).toBe("");
  });
});
