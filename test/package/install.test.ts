import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { root } from "../runNode.ts";

const RECEIPT = {
  ok: true,
  action: { id: "add", description: "Add to the count." },
  expect: "The count rose",
  data: 2,
  changed: { observed: true, state: [{ key: "count", from: 0, to: 2 }] },
};

const scratch = mkdtempSync(join(tmpdir(), "surehand-"));
afterAll(() => rmSync(scratch, { recursive: true }));

async function run(cwd, command, ...args) {
  // Vitest's NODE_ENV is no part of a user's install.
  const env = { ...process.env, NODE_ENV: undefined };
  return (await promisify(execFile)(command, args, { cwd, env })).stdout.trim();
}

async function installInEmptyFolder(...packages) {
  const folder = mkdtempSync(join(scratch, "app-"));
  await writeFile(join(folder, "package.json"), "{}");
  await run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages);
  cpSync(join(root, "test/package/consumer"), folder, { recursive: true });
  return folder;
}

describe("the tarball", () => {
  const tarball = join(scratch, `${manifest.name}-${manifest.version}.tgz`);
  let app;
  const installed = (file) => join(app, "node_modules/surehand", file);
  const read = (file) => readFileSync(installed(file), "utf8");

  beforeAll(async () => {
    await run(root, "npm", "pack", "--pack-destination", scratch);
    app = await installInEmptyFolder(tarball);
  });

  test("runs a call", async () => {
    expect(JSON.parse(await run(app, "node", "call.mjs"))).toEqual(RECEIPT);
  });

  test.each(["18", "19"])("renders on a server with React %s and no bundler", async (major) => {
    const folder = await installInEmptyFolder(tarball, `react@${major}`, `react-dom@${major}`);
    expect(await run(folder, "node", "render.mjs")).toBe("rendered");
  });

  test("has the code and the types of every entry", () => {
    const files = Object.values(manifest.exports).flatMap((target) =>
      typeof target === "string" ? [target] : [target.types, target.default],
    );
    expect(files.filter((file) => !existsSync(installed(file)))).toEqual([]);
  });

  test("has no file that imports a stylesheet, and brings its styles as text", () => {
    const files = readdirSync(installed(""), { recursive: true, encoding: "utf8" }).filter((file) =>
      /\.(js|d\.ts)$/.test(file),
    );
    const importsCss = /\b(from|import)\s*\(?["'][^"']*\.css(\?\w+)?["']/;
    expect(files.filter((file) => importsCss.test(read(file)))).toEqual([]);
    expect(files.some((file) => read(file).includes(".sh-prompt{"))).toBe(true);
  });

  test('starts each React entry, and no other, with "use client"', () => {
    const entries = Object.entries(manifest.exports).filter(([, target]) => target.default);
    const marked = entries.filter(([, target]) => read(target.default).startsWith('"use client";'));
    expect(marked).toEqual(entries.filter(([name]) => /react|devtools|assistant/.test(name)));
  });
});

// npm clones the last commit, and builds it with `prepare`.
test("an install from a git URL runs a call", async () => {
  const app = await installInEmptyFolder(`git+${pathToFileURL(root).href.replace(/\/$/, "")}`);
  expect(JSON.parse(await run(app, "node", "call.mjs"))).toEqual(RECEIPT);
});
