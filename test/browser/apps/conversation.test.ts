// Real tabs of one Chromium context, with the real gateway in front of a scripted model.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, type Page } from "playwright";
import { assistantLabels } from "surehand/assistant";
import { createGateway } from "surehand/gateway";
import { build, type InlineConfig, preview } from "vite";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { findChromium } from "../../../scripts/chromium.ts";
import { sourceAliases } from "../../../scripts/entries.ts";
import { startProvider } from "../../support/provider.ts";

const { en } = assistantLabels;
const pay = { name: "pay", args: { record: "7" } };
const FINISH = /\{"type":"finish"[,}].*/;
const FAILURE = JSON.stringify({ type: "error", errorText: "The reply broke off after its call." });

let folder, server, browser;

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "surehand-invoices-"));
  const config: InlineConfig = {
    configFile: false,
    root: join(import.meta.dirname, "invoices"),
    logLevel: "error",
    resolve: { alias: sourceAliases },
    build: { outDir: folder, minify: false, target: "es2023" },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  server = await preview(config);
  browser = await chromium.launch({ executablePath: findChromium() });
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
  await rm(folder, { recursive: true });
});

/** A payment takes effect, and is answered, only when `settle` is called. */
async function start(script, { failsFirst = false } = {}) {
  const provider = await startProvider(script);
  const gateway = createGateway({ model: provider.model, authorize: () => true });
  const context = await browser.newContext({ viewport: { width: 900, height: 800 } });
  const [posts, errors] = [[], []];
  let answer;
  const settled = new Promise((resolve) => (answer = resolve));
  let isPaid = false;
  context.on("weberror", (it) => errors.push(it.error().message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });

  await context.route("**/api/**", async (route) => {
    const request = route.request();
    const { pathname } = new URL(request.url());
    if (pathname === "/api/invoices") return route.fulfill({ json: [{ id: "7", isPaid }] });
    if (pathname === "/api/chat") {
      const init = { method: "POST", headers: request.headers(), body: request.postData() };
      const reply = await gateway(new Request(request.url(), init));
      const body = await reply.text();
      const fails = failsFirst && provider.requests.length === 1;
      return route.fulfill({ body: fails ? body.replace(FINISH, FAILURE) : body });
    }
    posts.push(pathname);
    await settled;
    return route.fulfill({ json: {} });
  });

  return {
    provider,
    posts,
    settle() {
      isPaid = true;
      answer();
    },
    async open(): Promise<Page> {
      const page = await context.newPage();
      await page.goto(server.resolvedUrls.local[0]);
      await page.getByRole("log").waitFor();
      return page;
    },
  };
}

async function ask(page: Page, text: string) {
  await page.getByLabel(en.message, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const textsOf = (page: Page) => () => page.locator(".sh-message .sh-text").allInnerTexts();
const badgesOf = (page: Page) => () => page.locator(".sh-call .sh-badge").allInnerTexts();
const storedIn = (page: Page) => page.evaluate(() => localStorage.getItem("chat"));

test("two tabs keep each other's turns, and New chat clears both", async () => {
  const app = await start(({ messages }) => `Heard ${/\w+/.exec(messages.at(-1).content)[0]}`);
  const [a, b] = [await app.open(), await app.open()];
  await Promise.all([ask(a, "One"), ask(b, "Two")]);
  await expect.poll(async () => (await textsOf(a)()).length).toBe(4);
  const both = await textsOf(a)();
  expect(both.toSorted()).toEqual(["Heard One", "Heard Two", "One", "Two"]);
  await expect.poll(textsOf(b)).toEqual(both);
  await a.reload();
  await expect.poll(textsOf(a)).toEqual(both);

  await button(a, en.newChat).click();
  await expect.poll(textsOf(b)).toEqual([]);
  await ask(b, "Three");
  await expect.poll(textsOf(a)).toEqual(["Three", "Heard Three"]);
  expect(await storedIn(a)).not.toContain("Heard One");
});

test("Retry in both tabs at once pays once", async () => {
  const app = await start([{ calls: [pay] }, { calls: [pay] }, "Paid."], { failsFirst: true });
  const [a, b] = [await app.open(), await app.open()];
  await ask(a, "Pay");
  await b.getByText(en.busyElsewhere).waitFor();
  await expect.poll(() => app.posts).toEqual(["/api/pay/7"]);
  expect(await button(b, en.retry).count()).toBe(0);
  app.settle();
  await b.getByText(en.busyElsewhere).waitFor({ state: "detached" });

  const retries = await Promise.all([a, b].map((page) => button(page, en.retry).elementHandle()));
  const at = Date.now() + 500;
  const press = (element: HTMLElement, at) =>
    void setTimeout(() => element.click(), at - Date.now());
  await Promise.all(retries.map((retry) => retry.evaluate(press, at)));
  for (const page of [a, b]) await expect.poll(textsOf(page)).toEqual(["Pay", "Paid."]);
  expect([app.posts, app.provider.requests.length]).toEqual([["/api/pay/7"], 3]);
});

test("after a reload during a payment, Retry does not pay again", async () => {
  const app = await start([{ calls: [pay] }, { calls: [pay] }, "It is on its way."], {
    failsFirst: true,
  });
  const page = await app.open();
  await ask(page, "Pay");
  await page.getByText(en.awaitingOutcome).waitFor();
  await button(page, en.retry).waitFor();
  await page.reload();
  await expect.poll(badgesOf(page)).toEqual([en.errors.OUTCOME_UNKNOWN]);
  await button(page, en.retry).click();
  await page.getByText("It is on its way.").waitFor();
  app.settle();
  await expect.poll(badgesOf(page), { timeout: 40_000 }).toEqual([en.stages.succeeded]);
  expect(app.posts).toEqual(["/api/pay/7"]);
});

describe.each([
  ["is closed", (page: Page) => page.close({ runBeforeUnload: true })],
  [
    "crashes",
    async (page: Page) => {
      const session = await page.context().newCDPSession(page);
      session.send("Page.crash").catch(() => {});
      await page.waitForEvent("crash");
    },
  ],
])("when a tab %s", (_, end) => {
  test("its payment is unknown until it is seen, and its unapproved call has not run", async () => {
    const app = await start([{ calls: [pay, { name: "close_account" }] }]);
    const [a, b] = [await app.open(), await app.open()];
    await ask(a, "Pay, and close the account");
    await a.getByRole("alertdialog").waitFor();
    await b.getByText(en.busyElsewhere).waitFor();
    await end(a);

    for (const page of [b, await app.open()]) {
      await page.getByText(en.stopped).waitFor();
      await expect.poll(badgesOf(page)).toEqual([en.errors.OUTCOME_UNKNOWN, en.errors.CANCELLED]);
      expect(await page.getByText(en.busyElsewhere).count()).toBe(0);
    }
    app.settle();
    const confirmed = [en.stages.succeeded, en.errors.CANCELLED];
    await expect.poll(badgesOf(b), { timeout: 40_000 }).toEqual(confirmed);
    expect(app.posts).toEqual(["/api/pay/7"]);
  });
});

test("a key that is removed in the middle of a turn stays removed", async () => {
  const app = await start([{ calls: [pay] }, "Paid."]);
  const [a, b] = [await app.open(), await app.open()];
  await ask(a, "Pay");
  await a.getByText(en.awaitingOutcome).waitFor();
  await a.evaluate(() => localStorage.removeItem("chat"));
  app.settle();
  for (const page of [a, b]) await page.getByText(en.empty).waitFor();
  await a.reload();
  expect(await storedIn(a)).toBeNull();
});

test("a double click on a suggestion sends it once, however fast the reply is", async () => {
  const app = await start(() => "No.");
  const page = await app.open();
  const { x, y } = await button(page, "Pay invoice 7").boundingBox();
  await page.mouse.click(x + 9, y + 9);
  await page.getByText("No.").waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await ask(page, "Why?");
  await expect.poll(textsOf(page)).toEqual(["Pay invoice 7", "No.", "Why?", "No."]);
});
