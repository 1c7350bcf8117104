// @vitest-environment jsdom
import { screen } from "@testing-library/react";
import { userEvent } from "@testing-library/user-event";
import {
  confirmLabels,
  ConfirmPrompt,
  useElementTool,
  useFormTool,
  useGuide,
  usePages,
} from "surehand/react";
import { expect, test } from "vitest";
import { inBothModes } from "./harness.tsx";
import { fill, findPrompt, PayPage, press } from "./prompting.tsx";

const PAGES = [{ path: "/orders/:id", desc: "One order", actions: ["refund"] }];
const asking = { policy: () => "confirm" };

function Order({ labels = confirmLabels.zh, ...options }) {
  usePages({ current: "/orders/1", open() {}, pages: PAGES, ...options });
  useGuide();
  const form = useFormTool({ id: "edit", desc: "修改订单。" });
  const search = useElementTool({ id: "search", desc: "搜索。" });
  return (
    <>
      <input ref={search} aria-label="关键词" maxLength={5} />
      <form ref={form} onSubmit={(event) => event.preventDefault()}>
        <input name="note" aria-label="备注" required />
        <input name="pin" aria-label="密码" type="password" />
        <input name="gift" aria-label="礼物" type="checkbox" />
        <select name="status" aria-label="状态">
          <option value="paid">已付款</option>
          <option value="sent">已发货</option>
        </select>
        <button>保存</button>
      </form>
      <ConfirmPrompt labels={labels} />
    </>
  );
}

inBothModes((mount) => {
  async function promptOf(app, options, ...call) {
    const { executor } = mount(app, options);
    void executor.call(call[0], call[1], { caller: "assistant" });
    return findPrompt();
  }

  test.each([
    ["assistant", "请求来自助手"],
    ["my-agent", "请求来自 my-agent"],
  ])(
    "a space goes before the caller's name only if that is not Chinese: %s",
    async (caller, text) => {
      const { executor } = mount(<PayPage labels={confirmLabels.zh} />);
      void executor.call("pay", { amount: 1 }, { caller });
      expect((await screen.findByTitle("pay")).textContent).toBe(text);
    },
  );

  test.each([
    ["open_page", { path: "/orders/2" }, "打开另一个页面。前往/orders/2"],
    ["read_page", { query: "茶" }, "读取此应用的数据。搜索茶"],
    ["point_at", { action: "search" }, "指出页面上的位置。"],
    ["search", { text: "茶" }, "搜索。详细内容关键词最多 5 个字符"],
    ["edit", { status: "sent" }, "修改订单。详细内容备注礼物—已勾选未勾选状态—已付款已发货"],
  ])("the prompt for %s has no text that was written for the model", async (id, args, text) => {
    const prompt = await promptOf(<Order />, asking, id, args);
    expect(prompt.textContent).toBe(`批准此操作吗？请求来自助手${text}拒绝批准`);
  });

  test("an edit that a control refuses is named by the control's label", async () => {
    await promptOf(<Order />, asking, "search", { text: "茶" });
    (await findPrompt()).querySelector("input").focus();
    await userEvent.paste("太长的关键词");
    await press("批准");
    expect((await screen.findByText(/^页面不接受/)).textContent).toBe(
      "页面不接受你填写的内容：关键词",
    );
  });

  test.each([
    [{}, "离开此页面吗？未保存的更改将会丢失。"],
    [{ unsavedSummary: "草稿会丢失。" }, "草稿会丢失。"],
  ])("leaving a page lists its unsaved values, but no password: %j", async (options, sentence) => {
    const { executor } = mount(<Order {...options} />);
    await fill("备注", "按两次门铃");
    await fill("密码", "hunter2");
    void executor.call("open_page", { path: "/orders/2" }, { caller: "assistant" });
    expect((await findPrompt()).textContent).toBe(
      `批准此操作吗？请求来自助手${sentence}以下内容尚未保存。备注按两次门铃密码（已隐藏）前往/orders/2拒绝批准`,
    );
  });
});
