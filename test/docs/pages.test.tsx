// @vitest-environment jsdom
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, beforeEach, describe, vi } from "vitest";
import { samplesIn } from "./samples.ts";

const pages = import.meta.glob("../../docs/**/*.md", {
  query: "?raw",
  import: "default",
  eager: true,
});

// Inside the project, so that the samples' imports resolve as a test's do.
const extracted = mkdtempSync(join(import.meta.dirname, "extracted-"));
afterAll(() => rmSync(extracted, { recursive: true }));

beforeEach(() => void vi.spyOn(console, "error"));
afterEach(() => {
  vi.useRealTimers();
  assert.deepEqual(vi.mocked(console.error).mock.calls, []);
});

for (const [path, markdown] of Object.entries(pages)) {
  const page = path.replace("../../", "");
  const folder = join(extracted, page);
  const samples = samplesIn(markdown);
  mkdirSync(folder, { recursive: true });
  for (const { file, code } of samples) writeFileSync(join(folder, file), code, { flag: "wx" });

  for (const { file, line } of samples.filter(({ isTest }) => isTest)) {
    describe(`${page}:${line}`, async () => {
      await import(join(folder, file));
    });
  }
}
