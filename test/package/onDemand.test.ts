import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright";
import { build, preview } from "vite";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../scripts/chromium.ts";
import { installApp, tarball } from "./app.ts";

const PAGE = `<script type="module">
import { createExecutor } from "surehand";
const executor = createExecutor({ onError() {} });
const runs = [];
executor.register({ id: "act", desc: "Act.", kind: "read", run: () => void runs.push("act") });
executor.register({ id: "ask", desc: "Ask.", kind: "danger", run: () => void runs.push("ask") });
executor.register({ id: "job", desc: "Job.", kind: "read", steps: [{ action: "act" }] });
executor.onConfirm((request) => request.approve());
globalThis.call = async (id) => ({ ...(await executor.call(id)), runs: runs.splice(0) });
</script>`;

let browser, url;

beforeAll(async () => {
  const root = await installApp([tarball]);
  writeFileSync(join(root, "index.html"), PAGE);
  const config = { root, configFile: false, logLevel: "error" } as const;
  await build(config);
  const server = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
  [url] = server.resolvedUrls.local;
  browser = await chromium.launch({ executablePath: findChromium() });
  return () => Promise.all([browser.close(), server.close()]);
});

async function open() {
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  await page.goto(url);
  const downloads = [];
  page.on("request", (request) =>
    downloads.push(/([a-z]+)-[\w-]{8}\.js$/i.exec(request.url())?.[1]),
  );
  async function call(id) {
    const receipt = await page.evaluate((given) => globalThis.call(given), id);
    return { ...receipt, downloads: downloads.splice(0).filter(Boolean) };
  }
  return { page, call };
}

test("in a browser, each part is downloaded once, by the first call that needs it", async () => {
  const { call } = await open();
  const downloads = expect.arrayContaining(["execution"]);
  expect(await call("act")).toMatchObject({ ok: true, runs: ["act"], downloads });
  expect(await call("act")).toMatchObject({ ok: true, downloads: [] });
  expect(await call("job")).toMatchObject({ ok: true, runs: ["act"], downloads: ["startFlow"] });
  expect(await call("ask")).toMatchObject({ ok: true, runs: ["ask"], downloads: ["asking"] });
  expect(await call("read_page")).toMatchObject({ ok: true, data: { records: [] } });
});

test.each(["job", "ask", "read_page"])(
  "%s ends with a clear error, and runs nothing, when its part cannot be downloaded",
  async (id) => {
    const { page, call } = await open();
    await call("act");
    await page.route("**/*.js", (route) => route.abort());
    expect(await call(id)).toMatchObject({
      ran: false,
      runs: [],
      error: {
        code: "ACTION_UNAVAILABLE",
        message: expect.stringContaining("could not be loaded"),
      },
    });
    expect((await call("act")).ok).toBe(true);
  },
);

test("a part that failed to download is tried again", async () => {
  const { page, call } = await open();
  await page.route("**/*.js", (route) => route.abort());
  expect((await call("act")).ok).toBe(false);
  await page.unrouteAll();
  expect((await call("act")).ok).toBe(true);
});
