import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { build, preview } from "vite";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../scripts/chromium.ts";
import { samplesIn } from "../docs/samples.ts";
import { root } from "../runNode.ts";
import { current, installApp, tarball } from "./app.ts";
import { run } from "./run.ts";

const PAGE = `<div id="root"></div>
<script type="module">
import { createElement } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./App.tsx";
createRoot(document.getElementById("root")).render(createElement(App));
globalThis.call = async (id) => (await import("./agent.tsx")).executor.call(id);
</script>`;

const samples = samplesIn(readFileSync(join(root, "docs/performance.md"), "utf8"));
let app, chunks, browser, url;

beforeAll(async () => {
  app = await installApp([tarball, ...["react", "react-dom", "@types/react"].map(current)]);
  for (const { file, code } of samples) writeFileSync(join(app, file), code);
  writeFileSync(join(app, "index.html"), PAGE);
  const config = { root: app, configFile: false, logLevel: "error" } as const;
  chunks = (await build(config)).output.filter(({ type }) => type === "chunk");
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  [url] = server.resolvedUrls.local;
  browser = await chromium.launch({ executablePath: findChromium() });
  return () => Promise.all([browser.close(), server.close()]);
});

const holdsSurehand = ({ moduleIds }) =>
  moduleIds.some((id) => /node_modules\/(surehand|xstate|@xstate)\//.test(id));

/** Opens the app and counts to 1, while every request for Surehand's code is held back. */
async function openWithoutSurehand() {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const [held, crashes, logged] = [[], [], []];
  page.on("pageerror", (error) => crashes.push(error.message));
  page.on("console", (message) => logged.push(message.text()));
  for (const { fileName } of chunks.filter(holdsSurehand)) {
    await page.route(url + fileName, (route) => void held.push(route));
  }
  await page.goto(url, { waitUntil: "commit" });
  const button = await page.waitForSelector("#root button");
  await button.click();
  await expect.poll(() => held.length, { timeout: 30_000 }).toBeGreaterThan(0);
  // A handle to this very element, which a remount would take out of the page.
  const shown = () => button.evaluate((it) => it.isConnected && it.textContent);
  expect(await shown()).toBe("Count: 1");
  return { page, held, crashes, logged, button, shown };
}

test("the sample has sound types", async () => {
  const flags = ["--noEmit", "--ignoreConfig", "--strict", "--jsx", "react-jsx"];
  expect(await run(root, "npx", "tsc", ...flags, join(app, "App.tsx"))).toBe("");
});

test("the app works before Surehand arrives, keeps its state, and then takes a verified call", async () => {
  const { page, held, crashes, shown } = await openWithoutSurehand();
  await Promise.all(held.map((route) => route.continue()));
  const isDeclared = `import("/${chunks.find(({ name }) => name === "agent").fileName}")
    .then(({ executor }) => executor.tools().some(({ name }) => name === "reset_count"))`;
  await expect.poll(() => page.evaluate(isDeclared), { timeout: 30_000 }).toBe(true);
  expect(await shown()).toBe("Count: 1");

  const receipt = page.evaluate('call("reset_count")');
  await page.getByRole("button", { name: "Approve", exact: true }).click();
  expect(await receipt).toMatchObject({ ok: true, expect: "The count is zero" });
  expect([await shown(), crashes]).toEqual(["Count: 0", []]);
});

test("the app goes on working if Surehand cannot be downloaded", async () => {
  const { held, crashes, logged, button, shown } = await openWithoutSurehand();
  await Promise.all(held.map((route) => route.abort()));
  await expect.poll(() => logged.join(), { timeout: 30_000 }).toContain("could not be loaded");
  await button.click();
  expect([await shown(), crashes]).toEqual(["Count: 2", []]);
});
