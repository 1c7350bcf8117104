import { expect, test } from "vitest";
import { TASKS_KEY } from "../../../examples/todo/src/storedTasks.ts";
import sample from "../../examples/todoTasks.v1.json" with { type: "json" };
import { serve } from "./harness.ts";

const app = serve("start");

const texts = (page) => page.locator("main li label").allInnerTexts();
const storedIn = (page) => page.evaluate((key) => localStorage.getItem(key), TASKS_KEY);

function openWith(value, options) {
  const origins = [{ origin: app.origin(), localStorage: [{ name: TASKS_KEY, value }] }];
  return app.open("/", { storageState: { cookies: [], origins }, ...options });
}

async function add(page, text) {
  await page.getByLabel("New task").fill(text);
  await page.keyboard.press("Enter");
}

test("the page follows the browser's language, unless the address names one", async () => {
  const page = await app.open("/", { locale: "zh-CN" });
  await page.getByRole("heading", { name: "待办" }).waitFor();
  await page.getByRole("link", { name: "English" }).click();
  await page.getByRole("heading", { name: "Todo" }).waitFor();
  expect(await page.locator("html").getAttribute("lang")).toBe("en");
});

test("stored tasks of version 1 open, and they and the conversation outlast a reload", async () => {
  const page = await openWith(JSON.stringify(sample));
  await page.getByRole("textbox", { name: "Message" }).fill("Add Pay rent");
  await page.keyboard.press("Enter");
  await page.getByText("Added “Pay rent”.").waitFor();
  await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
  await page.reload();

  await page.getByText("Added “Pay rent”.").waitFor();
  expect(await texts(page)).toEqual(["Book the dentist", "给银行打电话", "Pay rent"]);
  expect(JSON.parse(await storedIn(page))).toEqual({
    version: 1,
    lastId: 6,
    tasks: [...sample.tasks, { id: "t6", text: "Pay rent", done: false, priority: "normal" }],
  });
});

test("two tabs keep each other's tasks", async () => {
  const first = await app.open();
  const second = await first.context().newPage();
  await second.goto(app.origin());
  await add(second, "From the second");
  await first.getByText("From the second").waitFor();
  await add(first, "From the first");
  await expect
    .poll(async () => (await texts(second)).slice(3))
    .toEqual(["From the second", "From the first"]);
});

test.each([
  ["is cut off", '{"version":1,"tas'],
  ["has a later version", JSON.stringify({ ...sample, version: 2 })],
])("data that %s is reported, and stays until the person replaces it", async (_, text) => {
  const page = await openWith(text, { allowedErrors: /cannot be read, and were left in place/ });
  await add(page, "Pay rent");
  expect(await page.getByRole("alert").innerText()).toContain("could not be read");
  expect(await storedIn(page)).toBe(text);

  await page.getByRole("button", { name: "Replace them with this list" }).click();
  expect(JSON.parse(await storedIn(page)).tasks.at(-1).text).toBe("Pay rent");
  expect(await page.getByRole("alert").count()).toBe(0);
});
