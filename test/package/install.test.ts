import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { root } from "../runNode.ts";
import { current, installApp, tarball } from "./app.ts";
import { run } from "./run.ts";

const RECEIPT = {
  ok: true,
  action: { id: "add", description: "Add to the count." },
  expect: "The count rose",
  data: 2,
  changed: { observed: true, state: [{ key: "count", from: 0, to: 2 }] },
};

describe("the tarball", () => {
  let app;
  const installed = (file) => join(app, "node_modules/surehand", file);
  const read = (file) => readFileSync(installed(file), "utf8");
  const files = () =>
    readdirSync(installed(""), { recursive: true, encoding: "utf8" }).filter((file) =>
      statSync(installed(file)).isFile(),
    );

  beforeAll(async () => {
    app = await installApp([tarball, current("zod")]);
  });

  test("runs a call", async () => {
    expect(JSON.parse(await run(app, "node", "call.mjs"))).toEqual(RECEIPT);
  });

  test.each([manifest.peerDependencies.react.match(/[\d.]+/)[0], "19.0.0", "19"])(
    "renders on a server with React %s and no bundler",
    async (version) => {
      const folder = await installApp([tarball, `react@${version}`, `react-dom@${version}`]);
      expect(await run(folder, "node", "render.mjs")).toBe("rendered");
    },
  );

  test("passes publint", async () => {
    await expect(run(root, "npx", "publint", "run", tarball, "--strict")).resolves.toContain(
      "All good",
    );
  });

  test("passes are-the-types-wrong, as ESM only", async () => {
    await expect(run(root, "npx", "attw", tarball, "--profile", "esm-only")).resolves.toContain(
      "surehand/react",
    );
  });

  test("names no folder of the machine that built it", () => {
    const naming = (folder) => files().filter((file) => read(file).includes(folder));
    expect([...naming(root), ...naming(`${homedir()}/`)]).toEqual([]);
    // The docs may name a path in the user's own node_modules.
    expect(naming("node_modules/").filter((file) => !file.endsWith(".md"))).toEqual([]);
  });

  test("keeps the JSDoc of functions and options in its declarations", () => {
    expect(read("dist/src/core/executor.d.ts")).toMatch(
      /@example[^]*\*\/\s*export declare function createExecutor/,
    );
    expect(read("dist/src/devtools/Devtools.d.ts")).toMatch(/@default false \*\/\s*defaultOpen/);
  });

  test("has code and types that need no package of OpenTelemetry", async () => {
    expect(existsSync(join(app, "node_modules/@opentelemetry"))).toBe(false);
    const imports = /\b(from|import|types=)\s*\(?["']@opentelemetry/;
    // A sample in the JSDoc may import it.
    const codeOf = (file) => read(file).replaceAll(/\/\*\*[^]*?\*\//g, "");
    expect(files().filter((it) => it.startsWith("dist") && imports.test(codeOf(it)))).toEqual([]);

    const typed = join(app, "typed.ts");
    writeFileSync(typed, 'export type Tracer = import("surehand").ExecutorOptions["tracer"];');
    expect(await run(root, "npx", "tsc", "--noEmit", "--ignoreConfig", "--strict", typed)).toBe("");
  });

  test("has no file that imports a stylesheet, and brings its styles as text", () => {
    const importsCss = /\b(from|import)\s*\(?["'][^"']*\.css(\?\w+)?["']/;
    expect(files().filter((file) => importsCss.test(read(file)))).toEqual([]);
    expect(files().some((file) => read(file).includes(".sh-prompt{"))).toBe(true);
  });

  test('starts each React entry, and no other, with "use client"', () => {
    const entries = Object.entries(manifest.exports).filter(([, target]) => target.default);
    const marked = entries.filter(([, target]) => read(target.default).startsWith('"use client";'));
    expect(marked).toEqual(entries.filter(([name]) => /react|devtools|assistant/.test(name)));
  });
});

// npm clones the last commit, and builds it with `prepare`.
test("an install from a git URL runs a call", async () => {
  const url = `git+${pathToFileURL(root).href.replace(/\/$/, "")}`;
  const app = await installApp([url, current("zod")]);
  expect(JSON.parse(await run(app, "node", "call.mjs"))).toEqual(RECEIPT);
});
