import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { findChromium } from "../../scripts/chromium.ts";
import { runNode } from "../runNode.ts";

const folder = mkdtempSync(join(tmpdir(), "surehand-"));
const [onPath, named, missing] = ["chromium", "my-build", "missing"].map((it) => join(folder, it));
for (const file of [onPath, named]) writeFileSync(file, "");
afterAll(() => rmSync(folder, { recursive: true }));

test("Chromium is found in any folder of PATH", () => {
  expect(findChromium({ PATH: [missing, folder].join(delimiter) })).toBe(onPath);
});

test("the setting wins over PATH", () => {
  expect(findChromium({ PATH: folder, SUREHAND_CHROMIUM: named })).toBe(named);
});

test("a setting that names no file is an error, even with a Chromium on PATH", () => {
  expect(() => findChromium({ PATH: folder, SUREHAND_CHROMIUM: missing })).toThrow(
    `SUREHAND_CHROMIUM names ${missing}, which does not exist.`,
  );
});

test("with no Chromium, the browser tests fail and name both remedies", () => {
  const { status, output } = runNode(
    ["node_modules/vitest/vitest.mjs", "run", "--config", "test/browser/vitest.config.ts"],
    { env: { PATH: missing } },
  );
  expect(status).toBe(1);
  expect(output).toMatch(/No Chromium was found.*apt-get install chromium.*SUREHAND_CHROMIUM/);
});
