import { createUIMessageStream, createUIMessageStreamResponse } from "ai";
import axe from "axe-core";
import { Assistant, assistantLabels } from "surehand/assistant";
import { afterEach, describe, expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { call, set, Shop } from "../../assistant/summary/shop.tsx";
import { mountLive } from "./mountLive.tsx";

const LANGUAGES = {
  en: {
    request: "Ship the paid orders",
    reply: "All the orders are shipped.",
    locked: "The order is locked",
  },
  zh: {
    request: "把已付款的订单都发货",
    reply: "所有订单都已发货。",
    locked: "订单已被锁定",
    words: { order: "订单", set: "设置状态。", create: "新建订单。", mail: "发送邮件。" },
    wording: {
      fields: { status: "状态" },
      values: { status: { paid: "已付款", shipped: "已发货" } },
    },
  },
};

const TURNS = {
  clean: [
    call("read_page"),
    set("o1", "shipped"),
    set("o2", "shipped"),
    call("create", { id: "o9" }),
  ],
  mixed: [
    call("read_page"),
    set("o1", "shipped"),
    call("mail", { to: "a@b.co" }),
    set("o3", "shipped"),
  ],
  unknown: [set("o1", "shipped"), set("o4", "shipped")],
};

/** A scripted model behind the gateway's protocol: it makes the calls, and then claims success. */
function scripted(calls, reply) {
  let requests = 0;
  const callChunks = calls.map(({ name: toolName, args: input }, index) => ({
    type: "tool-input-available",
    dynamic: true,
    toolCallId: `c${index}`,
    toolName,
    input,
  }));
  const textChunks = [
    { type: "text-start", id: "t" },
    { type: "text-delta", id: "t", delta: reply },
    { type: "text-end", id: "t" },
  ];
  function execute({ writer }) {
    const chunks = requests++ === 0 ? callChunks : textChunks;
    const end = [{ type: "finish-step" }, { type: "finish", finishReason: "stop" }];
    for (const chunk of [{ type: "start-step" }, ...chunks, ...end]) writer.write(chunk);
  }
  return async () => createUIMessageStreamResponse({ stream: createUIMessageStream({ execute }) });
}

afterEach(() => page.viewport(1000, 700));

describe.each(["en", "zh"])("in %s, at 390 px", (language) => {
  const { request, reply, locked, words, wording } = LANGUAGES[language];
  const labels = assistantLabels[language];
  const log = page.getByRole("log");

  async function play(calls) {
    await page.viewport(390, 800);
    const app = {};
    function before({ record }) {
      if (record === "o3") throw new Error(locked);
      // A fetch whose reply was lost.
      if (record === "o4") throw new TypeError("Failed to fetch");
    }
    mountLive(
      <>
        <Shop app={app} count={4} before={before} words={words} />
        <Assistant
          api="/chat"
          fetch={scripted(calls, reply)}
          labels={{ ...labels, confirm: { ...labels.confirm, ...wording } }}
          defaultOpen
        />
      </>,
    );
    await page.getByRole("textbox").fill(request);
    await userEvent.keyboard("{Enter}");
    await expect.element(log.getByRole("heading", { name: labels.summary.title })).toBeVisible();
    return app;
  }

  async function check(element) {
    expect((await axe.run(element)).violations.map(({ id }) => id)).toEqual([]);
    expect(element.scrollWidth).toBeLessThanOrEqual(element.clientWidth);
  }

  test.each([
    ["clean", ["changed"]],
    ["mixed", ["changed", "failed"]],
    ["unknown", ["changed", "unknown"]],
  ])("the summary of a turn that is %s is in view, fits and passes axe", async (kind, parts) => {
    await play(TURNS[kind]);
    const titles = [...log.element().querySelectorAll(".sh-summary-part > p")];
    expect(titles.map((it) => it.textContent)).toEqual(parts.map((it) => labels.summary[it]));
    await expect.element(document.querySelector(".sh-summary")).toBeInViewport({ ratio: 0.99 });
    await check(log.element());
  });

  test("Undo all asks once, and gives the focus back to its button", async () => {
    const app = await play([...TURNS.mixed, set("o2", "shipped"), call("create", { id: "o9" })]);
    const button = page.getByRole("button", { name: labels.summary.undoAll });
    await button.click();
    const prompt = page.getByRole("alertdialog", { name: labels.confirm.undoAllTitle });
    await expect.element(prompt).toBeVisible();
    await check(prompt.element());
    await prompt.getByRole("button", { name: labels.confirm.approve }).click();
    await expect.element(log).toHaveTextContent(labels.summary.undone(3));
    expect(app.orders.map(({ status }) => status)).toEqual(["paid", "paid", "paid", "paid"]);
    await expect.element(button).toHaveFocus();
    await check(log.element());
  });
});
