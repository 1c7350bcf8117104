import { devtoolsLabels } from "surehand/devtools";
import { expect, onTestFinished, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { button, group, openShop, tab } from "./devtoolsApp.tsx";

const inChart = (selector) => [...page.getByRole("img").element().querySelectorAll(selector)];
const lit = () =>
  inChart('[data-status="lit"] > text, [data-active="true"]').map((it) => it.textContent);
const taken = () => inChart('.sh-edge[data-taken="true"]').map((it) => it.dataset.edge);
const rowsOf = (locator, selector) =>
  [...locator.element().querySelectorAll(selector)].map((row) =>
    [...row.children].map((cell) => cell.textContent),
  );
const refund = (executor) => executor.call("refund", { record: "o1", reason: "late", pin: "4711" });

async function diagnose(name) {
  await tab("Recent actions").click();
  await page.getByRole("listitem", { name, exact: true }).getByRole("button").first().click();
}

test("the live chart stops in confirm, then counts down in awaitExpect to failed", async () => {
  const { executor, clock } = openShop({ defaultTab: "chart" });
  void executor.call("ship");

  await expect.poll(lit).toEqual(["confirm", "120.0 s left", "prompting"]);
  expect(taken()).toEqual([
    "queued lookup",
    "lookup validate",
    "validate policy",
    "policy confirm",
  ]);
  clock.increment(30_000);
  await expect.poll(lit).toEqual(["confirm", "90.0 s left", "prompting"]);

  await button("Approve").click();
  await expect.poll(lit).toEqual(["awaitExpect", "2.0 s left", "watching"]);
  await expect.element(group("Expectation")).toHaveTextContent("Last reason: it is paid");
  clock.increment(1_500);
  await expect.poll(lit).toEqual(["awaitExpect", "0.5 s left", "watching"]);
  clock.increment(500);

  await expect.poll(lit).toEqual(["failed", "EXPECTATION_FAILED"]);
  expect(taken().slice(4)).toEqual([
    "policy run",
    "confirm lookup",
    "run awaitExpect",
    "awaitExpect diff",
    "diff failed",
  ]);
  await expect
    .element(group("Expectation"))
    .toHaveTextContent("check not passedLast reason: it is paid");
});

test("on a phone, the live chart scrolls to the state that is lit", async () => {
  await page.viewport(390, 700);
  onTestFinished(() => page.viewport(1000, 700));
  await refund(openShop({ defaultTab: "chart" }).executor);
  await expect.poll(lit).toEqual(["succeeded"]);
  const bottom = () => inChart('[data-status="lit"]')[0].getBoundingClientRect().bottom;
  await expect.poll(bottom).toBeLessThan(700);
});

test.each([
  ["en", 1000],
  ["zh", 390],
])(
  "in %s at %i px, the lit state and its descriptions are both on screen",
  async (language, width) => {
    await page.viewport(width, 700);
    onTestFinished(() => page.viewport(1000, 700));
    const labels = devtoolsLabels[language];
    void openShop({ defaultTab: "chart", labels }).executor.call("ship");
    await button("Approve").click();

    const card = group(labels.activeState);
    const paths = ["awaitExpect", "awaitExpect.watching", "awaitExpect.watching.polling"];
    const names = language === "zh" ? ["核实结果", "观察页面", "轮询"] : paths;
    await expect
      .poll(() => rowsOf(card, "dl > div"))
      .toEqual(paths.map((it, index) => [names[index], labels.states[it]]));
    const box = (element) => element.getBoundingClientRect();
    expect(box(card.element()).bottom).toBeLessThanOrEqual(700);
    const litBox = box(inChart('[data-status="lit"]')[0]);
    expect(litBox.bottom).toBeLessThanOrEqual(box(card.element()).top);
    expect(litBox.top).toBeGreaterThanOrEqual(box(page.getByRole("tabpanel").element()).top);
  },
);

test.each(["en", "zh"])(
  "in %s, every state's description can be read before any call",
  async (language) => {
    const labels = devtoolsLabels[language];
    openShop({ defaultTab: "chart", labels });
    await page.getByText(labels.allStates).click();
    await expect.element(page.getByRole("definition").last()).toBeVisible();
    expect(rowsOf(page.getByRole("tabpanel"), "dl > div")).toEqual(
      Object.entries(labels.states).map(([path, text]) => [expect.stringContaining(path), text]),
    );
  },
);

test("a call's warning shows beside its result, which outlasts a look at Diagnostics", async () => {
  const { executor } = openShop();
  executor.register({ id: "idle", desc: "Do nothing.", run() {} });
  const card = page.getByRole("listitem", { name: "idle" });
  await card.getByRole("button").click();
  await button("Call").click();
  const result = /succeededwith warningsDiagnostics.*its effect is unconfirmed/;
  await expect.element(card.getByRole("status")).toHaveTextContent(result);
  await button("Diagnostics").click();
  await expect.element(page.getByText(/^The action has no `expect`/)).toBeVisible();
  await tab("Actions").first().click();
  await expect.element(card.getByRole("status")).toHaveTextContent(result);
});

test("the timeline gives each stage's time, and steps the chart back and forth", async () => {
  const { executor, clock } = openShop();
  void executor.call("ship");
  await expect.element(button("Decline")).toBeVisible();
  clock.increment(4_200);
  await button("Decline").click();
  await diagnose("ship");

  expect(
    rowsOf(group("Timeline"), ".sh-stage").map(([state, , spent]) => `${state} ${spent}`),
  ).toEqual([
    "queued 0.0 ms",
    "lookup 0.0 ms",
    "validate 0.0 ms",
    "policy 0.0 ms",
    "confirm 4.20 s",
    "failed ",
  ]);
  await button("Previous stage").click();
  expect(lit()).toEqual(["confirm"]);
  await group("Timeline").getByRole("button", { name: "lookup" }).click();
  expect([lit(), taken()]).toEqual([["lookup"], ["queued lookup"]]);
  await button("Next stage").click();
  expect(lit()).toEqual(["validate"]);
});

test("a flow's steps nest under its run, and each has diagnostics of its own", async () => {
  const { executor } = openShop({ defaultTab: "chart" });
  void executor.call("refund_and_ship");
  await expect.element(page.getByRole("tabpanel")).toHaveTextContent(/^ship call-1\/2confirm/);
  await button("Decline").click();
  await expect.poll(lit).toEqual(["failed", "STEP_FAILED"]);

  const steps = page.getByRole("list", { name: "Steps" });
  expect(rowsOf(steps, ".sh-row").map((cells) => cells.slice(0, 2))).toEqual([
    ["refund call-1/1", "succeeded"],
    ["ship call-1/2", "CONFIRMATION_DECLINED"],
  ]);
  await steps.getByRole("button").first().click();
  await expect.element(group("Receipt")).toHaveTextContent('"id": "refund"');
});

test("the diff shows each field's old and new value, bounded", async () => {
  const { executor } = openShop();
  await refund(executor);
  await diagnose("refund");
  expect(rowsOf(group("Changes"), "tbody tr")).toEqual([
    ["order o1.status", '"paid"', '"refunded"'],
    ["order o1.note", '""', `"${"x".repeat(197)}…"`],
  ]);
});

test("a call is copied as JSON, with nothing sensitive in it", async () => {
  const { executor } = openShop();
  const receipt = await refund(executor);
  const write = vi.spyOn(navigator.clipboard, "writeText").mockResolvedValue();
  await diagnose("refund");
  await button("Copy as JSON").click();

  await expect.element(page.getByText("Copied")).toBeVisible();
  expect(JSON.parse(write.mock.calls[0][0])).toMatchObject({
    callId: "call-1",
    receipt,
    args: { pin: "[masked]" },
  });
  write.mockRestore();
});

test("the model's view has the tools with their schemas, the records and the state, and stays current", async () => {
  const { executor } = openShop({ defaultTab: "model" });
  await group("Tools").getByText("Refund an order.").click();
  const tools = rowsOf(group("Tools"), "details").map(([summary, schema]) => [
    summary,
    JSON.parse(schema),
  ]);
  expect(tools).toEqual(
    expect.arrayContaining(
      executor.tools().map((it) => [`${it.name} ${it.description}`, it.inputSchema]),
    ),
  );
  expect(JSON.parse(group("State").element().textContent)).toEqual([
    { key: "route", value: "/orders" },
  ]);
  await expect.element(group("Records")).toHaveTextContent('"status": "paid"');
  await refund(executor);
  await expect.element(group("Records")).toHaveTextContent('"status": "refunded"');
});

test("an action's form is made from its schema, and gives each argument its type", async () => {
  const { executor } = openShop();
  const card = page.getByRole("listitem", { name: "refund", exact: true });
  await expect.element(card).toBeVisible();
  await card.getByRole("button").first().click();
  await page.getByLabelText("record").fill("o1");
  await page.getByLabelText("reason").selectOptions("broken");
  await page.getByLabelText("amount").fill("12.5");
  await page.getByLabelText("notify").selectOptions("true");
  await page.getByLabelText("tags").fill('["vip"]');
  await expect.element(page.getByLabelText("pin")).toHaveAttribute("type", "password");
  await button("Call").click();

  await expect.element(page.getByRole("status")).toHaveTextContent("succeeded");
  expect(executor.calls()[0].actor.getSnapshot().context).toMatchObject({
    caller: "devtools",
    args: { record: "o1", reason: "broken", amount: 12.5, notify: true, tags: ["vip"] },
  });
});

test("it opens, changes tab and closes by keyboard, and gives the focus back", async () => {
  openShop({ defaultOpen: false, labels: devtoolsLabels.zh });
  button("Surehand 开发工具").element().focus();
  await userEvent.keyboard("{Enter}{Tab}{ArrowRight}");
  await expect.element(tab("实时状态图")).toHaveAttribute("aria-selected", "true");
  await userEvent.keyboard("{End}");
  await expect.element(tab("模型视角")).toHaveAttribute("aria-selected", "true");
  await userEvent.keyboard("{Escape}");
  expect(button("Surehand 开发工具").element().matches(":focus")).toBe(true);
});

test("the app's CSS does not reach it", async () => {
  const css =
    "* { color: red !important; font-size: 40px !important } button, li { display: none !important }";
  openShop({ beside: <style>{css}</style> });
  await expect.element(tab("Actions").first()).toBeVisible();
  const { color, fontSize } = getComputedStyle(page.getByText("Ship the order.").element());
  expect([color, fontSize]).toEqual(["rgb(27, 29, 35)", "13px"]);
});

test("while closed it lists nothing and sets no timer", async () => {
  const onList = vi.fn();
  const setInterval = vi.spyOn(window, "setInterval");
  const { executor } = openShop({ defaultOpen: false, onList });
  await refund(executor);
  expect(onList).toHaveBeenCalledOnce();
  expect(setInterval).not.toHaveBeenCalled();
  setInterval.mockRestore();
});
