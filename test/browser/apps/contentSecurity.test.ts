import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../scripts/chromium.ts";
import { devtoolsOf } from "./devtools.ts";

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src data:";

/** The built Todo example, since the development server needs inline scripts and styles of its own. */
async function serveWithPolicy() {
  const outDir = await mkdtemp(join(tmpdir(), "surehand-csp-"));
  onTestFinished(() => rm(outDir, { recursive: true }));
  const config = { root: "examples/todo", logLevel: "error", build: { outDir } } as const;
  await build(config);
  const headers = { "content-security-policy": POLICY };
  const server = await preview({ ...config, preview: { port: 0, headers } });
  onTestFinished(() => server.close());
  return server.resolvedUrls.local[0];
}

test("the prompt and both panels are styled under a policy that allows no inline style", async () => {
  const url = await serveWithPolicy();
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  const refused: string[] = [];
  await page.exposeFunction("noteRefusal", (directive) => refused.push(directive));
  await page.addInitScript(
    'addEventListener("securitypolicyviolation", (it) => noteRefusal(it.effectiveDirective))',
  );
  await page.goto(url);

  await devtoolsOf(page).call("delete_task", { record: "t1" });
  await page.getByRole("alertdialog").waitFor();
  const styles = await page
    .locator("aside, dialog")
    .evaluateAll((all) =>
      all.map((it) => getComputedStyle(it)).map((it) => `${it.position} ${it.borderRadius}`),
    );
  expect(styles).toEqual(Array(3).fill("fixed 14px"));
  expect(refused.filter((directive) => directive.startsWith("style"))).toEqual([]);

  // The policy is in force: it refuses an ordinary style element.
  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement("style"), { textContent: "p {}" })),
  );
  await expect.poll(() => refused).toContain("style-src-elem");
});
