import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, test } from "vitest";

const SOURCE = "examples/admin/src";
const files = readdirSync(SOURCE, { recursive: true, withFileTypes: true })
  .filter((entry) => entry.isFile())
  .map(({ parentPath, name }) => join(parentPath, name))
  .map((path) => ({ name: relative(SOURCE, path), text: readFileSync(path, "utf8") }));
const isWiring = ({ name }) => name.startsWith("agent");

test("the admin example's wiring has at most 40 lines, without imports and comments", () => {
  const lines = files
    .filter(isWiring)
    .flatMap(({ text }) => text.replace(/^import [^;]+;|^\s*\/\*[^]*?\*\//gm, "").split("\n"))
    .filter((line) => !/^\s*(\/\/|$)/.test(line));
  expect(lines.length).toBeGreaterThan(0);
  expect(lines.length).toBeLessThanOrEqual(40);
});

test("nothing outside src/agent imports Surehand", () => {
  const importers = files.filter(({ text }) => /from "surehand/.test(text));
  expect(importers.length).toBeGreaterThan(0);
  expect(importers.filter((file) => !isWiring(file))).toEqual([]);
});
