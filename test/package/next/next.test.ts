import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { chromium } from "playwright";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../scripts/chromium.ts";
import { root } from "../../runNode.ts";
import { API_KEY, startProvider } from "../../support/provider.ts";
import { current, installApp, tarball } from "../app.ts";
import { run, userEnv } from "../run.ts";

// This one carries a React that is no release. Set the variable to try another.
const VERSION = process.env.SUREHAND_NEXT ?? "15.5";
const NEXT = "node_modules/next/dist/bin/next";
const PACKAGES = [
  "react",
  "react-dom",
  "zod",
  "ai",
  "@ai-sdk/react",
  "@ai-sdk/openai-compatible",
  "@types/react",
  "@types/node",
];

let app;

beforeAll(async () => {
  app = await installApp(
    ["--ignore-scripts", tarball, `next@${VERSION}`, "typescript@5", ...PACKAGES.map(current)],
    "next/site",
  );
  // Each sample of the page names its file in its first line.
  const docs = readFileSync(join(root, "docs/nextjs.md"), "utf8");
  for (const [, code, file] of docs.matchAll(/^```tsx?\n(\/\/ (\S+)\n[^]*?)^```/gm)) {
    mkdirSync(dirname(join(app, file)), { recursive: true });
    writeFileSync(join(app, file), code, { flag: "wx" });
  }
  await run(app, "node", NEXT, "build");
});

async function serve(command, env = {}) {
  const server = spawn(
    "node",
    [NEXT, ...command.split(" "), "--hostname", "127.0.0.1", "--port", "0"],
    {
      cwd: app,
      env: { ...userEnv, ...env },
      stdio: ["ignore", "pipe", "inherit"],
    },
  );
  const closed = once(server, "close");
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  let output = "";
  server.stdout.on("data", (chunk) => (output += chunk));
  await expect.poll(() => output, { timeout: 60_000 }).toContain("Ready");
  return output.match(/http:\/\/127\.0\.0\.1:\d+/)[0];
}

async function open(url, settings) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, ...settings });
  page.setDefaultTimeout(90_000);
  const complaints = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => {
    if (["error", "warning"].includes(message.type())) complaints.push(message.text());
  });
  await page.context().addCookies([{ url, name: "session", value: "tester" }]);
  // In development, this waits for the compiler.
  const html = await (await page.goto(url, { timeout: 0 })).text();
  return { page, html, complaints };
}

const envOf = (provider) => ({
  MODEL_BASE_URL: provider.baseURL,
  MODEL_API_KEY: API_KEY,
  MODEL_NAME: "scripted",
});

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function say(page, text) {
  await page.getByLabel("Message", { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

test("in the app of docs/nextjs.md, a scripted model ships an order only where the server lets it", async () => {
  const ship = (record) => ({ calls: [{ name: "ship_order", args: { record } }] });
  const provider = await startProvider([
    { calls: [{ name: "open_page", args: { path: "/orders" } }] },
    ...["1", "2", "1", "1"].map(ship),
    "That is all.",
  ]);
  const url = await serve("start", envOf(provider));
  const { page, complaints } = await open(`${url}/login`);
  const signIn = (value) => page.context().addCookies([{ url, name: "session", value }]);
  /** Approves the prompt, and gives the receipt that the model is sent in its nth request. */
  async function approve(nth) {
    await press(page, "Approve");
    await expect.poll(() => provider.requests[nth], { timeout: 60_000 }).toBeDefined();
    return JSON.parse(
      provider.requests[nth].messages.findLast(({ role }) => role === "tool").content,
    );
  }

  await press(page, "Assistant");
  await say(page, "Ship the orders");
  expect((await approve(2)).error.message).toContain("Only the warehouse may ship an order");
  await signIn("warehouse");
  expect((await approve(3)).error.message).toContain("Only a paid order can be shipped");
  expect(await approve(4)).toMatchObject({
    ok: true,
    changed: { records: { updated: [{ id: "1", values: { status: ["paid", "shipped"] } }] } },
  });
  await page.getByText("Ada: shipped", { exact: true }).waitFor();

  // The session ends. Only the chat keeps it, so that the model gets the receipt.
  await page.context().clearCookies();
  await page.route("**/api/chat", async (route) => {
    const headers = { ...route.request().headers(), cookie: "session=warehouse" };
    await route.fulfill({ response: await route.fetch({ headers }) });
  });
  expect(await approve(5)).toMatchObject({
    error: { code: "OUTCOME_UNKNOWN", message: expect.stringContaining("the server redirected") },
    changed: { state: [{ key: "current_page", to: "/login" }] },
  });
  await page.getByText("That is all.").waitFor();
  expect(complaints).toEqual([]);

  const stranger = { method: "POST", headers: { "content-type": "application/json" }, body: "{}" };
  expect((await fetch(`${url}/api/chat`, stranger)).status).toBe(403);
});

test("open_page follows the app router through slow pages, queries and redirects", async () => {
  const { page, complaints } = await open(`${await serve("start")}/shop`);
  await page.waitForFunction("window.executor");
  const call = (...args) => page.evaluate(`executor.call(...${JSON.stringify(args)})`);
  const openPage = (path) => call("open_page", { path });
  const arrived = (action) => ({ ok: true, changed: { actions: { added: [action] } } });
  const failure = async (path) => (await openPage(path)).error?.message;

  expect(await failure("/shop/home")).toContain("redirected to /shop.");
  expect(await openPage("/shop/orders/7")).toMatchObject(arrived("refund"));
  expect((await openPage("/shop/orders/7?tab=notes")).ok).toBe(true);
  expect((await call("refund")).data).toEqual({ id: "7", tab: "notes" });
  expect(await openPage("/shop/streamed")).toMatchObject(arrived("export"));
  expect(await failure("/shop/private")).toContain("redirected to /shop/login.");
  // This one redirects after its loading.tsx is on screen, to a page that is slow too.
  expect(await failure("/shop/late")).toContain("redirected to /shop/orders/1.");
  expect(await failure("/shop/login")).toContain("one of the listed pages");
  expect(complaints).toEqual([]);
});

test.each(["broken", "missing"])("open_page fails for a page that is %s", async (name) => {
  const { page } = await open(`${await serve("start")}/shop`);
  await page.waitForFunction("window.executor");
  const { error } = await page.evaluate(`executor.call("open_page", { path: "/shop/${name}" })`);
  expect(error?.message).toContain("the app shows an error in place of the page");
});

test("a provider that is removed while it is suspended leaves its executor closed", async () => {
  const { page, complaints } = await open(`${await serve("start")}/guarded`);
  await page.waitForFunction("window.executor");
  const wipe = () => page.evaluate('executor.call("wipe")');

  await page.getByRole("button", { name: "Suspend" }).click();
  await page.getByText("Loading").waitFor();
  expect(await wipe()).toMatchObject({ ok: true });
  await page.getByRole("button", { name: "Remove" }).click();
  await page.getByText("Loading").waitFor({ state: "detached" });
  expect(await wipe()).toMatchObject({ ran: false, error: { code: "PERMISSION_DENIED" } });
  expect(complaints).toEqual([]);
});

// The task, how the call ends if `run` does not wait and if it does, the late result, and the server's row.
const SERVER_ACTIONS = [
  ["accepts", "ok", "ok", undefined, "Done"],
  ["redirects-to-the-row", "ok", "ok", undefined, "Done"],
  ["redirects-to-the-row-slowly", "ok", "ok", undefined, "Done"],
  ["redirects-away", "ok", "ok", undefined, "Done"],
  ["skips-slowly", "OUTCOME_UNKNOWN", "OUTCOME_UNKNOWN", undefined, "Open"],
  ["signs-out", "OUTCOME_UNKNOWN", "OUTCOME_UNKNOWN", undefined, "Open"],
  ["throws", "OUTCOME_FAILED", "EXECUTION_FAILED", undefined, "Open"],
  ["crashes", "OUTCOME_FAILED", "EXECUTION_FAILED", undefined, "Open"],
  ["returns-an-error", "EXPECTATION_FAILED", "EXPECTATION_FAILED", undefined, "Open"],
  ["accepts-and-drops", "OUTCOME_UNKNOWN", "OUTCOME_UNKNOWN", undefined, "Done"],
  ["accepts-late", "OUTCOME_UNKNOWN", "EXECUTION_TIMEOUT", true, "Done"],
  ["throws-late", "OUTCOME_UNKNOWN", "EXECUTION_TIMEOUT", false, "Open"],
];

test.each([
  ["does not wait for", "finish", 0],
  ["waits for", "finish_and_wait", 1],
])("a receipt is true of an optimistic server action that run %s", async (_, action, column) => {
  const origin = await serve("start");
  const { page } = await open(`${origin}/tasks/saved`);
  let answered;
  await page.route(/drops|late/, async (route) => {
    if (route.request().method() !== "POST") return route.continue();
    if (page.url().endsWith("late")) return answered.then(() => route.continue());
    await route.fetch();
    return route.abort("connectionreset");
  });

  for (const [id, first, second, late, row] of SERVER_ACTIONS) {
    const url = `${origin}/tasks/${id}`;
    await page.goto(url);
    await page.waitForFunction("window.executor");
    answered = page.evaluate(`executor.call("${action}", { record: "${id}" })`);
    const receipt = await answered;
    const seen = `${id}: ${JSON.stringify(receipt)}`;
    expect.soft(receipt.error?.code ?? "ok", seen).toBe([first, second][column]);
    if (id === "redirects-away") await page.getByRole("heading", { name: "Saved" }).waitFor();
    if (late !== undefined) await page.waitForFunction("executor.calls()[0].late");
    expect.soft(await page.evaluate("executor.calls()[0].late?.ok"), seen).toBe(late);
    expect.soft(await (await fetch(url)).text(), seen).toContain(`<h1>${row}</h1>`);
  }
});

test.each(["form", "checked_form", "function", "creating_function"])(
  "a %s that saves, revalidates and redirects succeeds, unless the server turns it away",
  async (action) => {
    const origin = await serve("start");
    const { page } = await open(`${origin}/tasks/saved`);
    const args = action.endsWith("form") ? { title: "Tea" } : {};
    for (const [id, code] of [
      ["redirects-away", "ok"],
      ["redirects-to-the-row-slowly", "ok"],
      ["signs-out", "OUTCOME_UNKNOWN"],
    ]) {
      await page.goto(`${origin}/tasks/${id}/edit`);
      await page.waitForFunction("window.executor");
      const receipt = await page.evaluate(`executor.call("${action}", ${JSON.stringify(args)})`);
      expect.soft(receipt.error?.code ?? "ok", `${id}: ${JSON.stringify(receipt)}`).toBe(code);
    }
  },
);

test("a call waits for a revalidated page that is slow", async () => {
  const { page } = await open(`${await serve("start")}/tasks/accepts-slowly`);
  await page.waitForFunction("window.executor");
  const receipt = await page.evaluate(
    'executor.call("finish_plainly", { record: "accepts-slowly" })',
  );
  expect(receipt).toMatchObject({ ok: true, expect: "The task record has the new values" });
});

test("on the edge runtime, the gateway retries, keeps the reply alive and notices Stop", async () => {
  const provider = await startProvider([
    { status: 429 },
    { calls: [{ name: "set_count", args: { to: 3 } }] },
    "It is 3.",
    { text: "Let me think", end: "stall" },
    { end: "stall" },
  ]);
  const origin = await serve("start", { MODEL_BASE_URL: provider.baseURL });
  const { page, html, complaints } = await open(`${origin}/edge`, { timezoneId: "Asia/Tokyo" });
  expect(html).toContain("Count: 0</h1>");
  await page.route("**/api/chat", (route) => route.continue({ url: `${origin}/edge/chat` }));

  await press(page, "Assistant");
  await say(page, "Set the count to 3");
  await press(page, "Approve");
  await page.getByText("It is 3.").waitFor();
  const [system, question] = provider.requests[1].messages;
  expect(system.content).toMatch(/tester is on edge-runtime\.$/);
  expect(question.content).toContain('"utcOffset":"+09:00","timeZone":"Asia/Tokyo"');

  await say(page, "Why?");
  await page.getByText("Let me think").waitFor();
  await press(page, "Stop");
  await provider.requests[3].closed;
  await expect
    .poll(async () => (await fetch(`${origin}/edge/chat`)).json(), { timeout: 10_000 })
    .toEqual(["finished", "finished", "stopped"]);
  expect(complaints).toEqual([]);

  const silent = await fetch(`${origin}/edge/chat`, {
    method: "POST",
    headers: { "content-type": "application/json", cookie: "session=tester" },
    body: JSON.stringify({ messages: [{ role: "user", parts: [{ type: "text", text: "Hi" }] }] }),
  });
  expect(await silent.text()).toMatch(/: keep-alive.*"stalled"/s);
});

// React reports a mismatched attribute only in development. That comes last, since it replaces the
// build, and uses Turbopack, so that both of Next's bundlers are tried.
test.each(["start", "dev --turbopack"])(
  "under next %s, the page hydrates quietly and a scripted model's call is verified",
  async (command) => {
    const provider = await startProvider([
      { calls: [{ name: "set_count", args: { to: 3 } }] },
      "It is 3.",
    ]);
    const origin = await serve(command, envOf(provider));
    const { page, html, complaints } = await open(origin);
    expect(html).toContain("Count: 0</h1>");

    await press(page, "Assistant");
    await say(page, "Set the count to 3");
    await press(page, "Approve");
    await page.getByText("It is 3.").waitFor();

    expect(await page.locator("h1").innerText()).toBe("Count: 3");
    const result = provider.requests[1].messages.find(({ role }) => role === "tool");
    expect(JSON.parse(result.content)).toEqual({
      ok: true,
      action: { id: "set_count", description: "Set the count." },
      expect: "The count is as asked",
      changed: { observed: true, state: [{ key: "count", from: 0, to: 3 }] },
      page_changes: { state: { updated: [{ key: "count", value: 3 }] } },
    });
    expect(await page.getByRole("tabpanel").innerText()).toContain("set_count");
    expect(complaints).toEqual([]);
  },
);
