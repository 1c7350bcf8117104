import { useState } from "react";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { useAgentTool, useElementTool, useFormTool, usePages, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { page } from "vitest/browser";
import { mountLive } from "./mountLive.tsx";

const { zh } = devtoolsLabels;
const pane = page.getByRole("tabpanel");
const card = (name) => page.getByRole("listitem", { name, exact: true });

/** The English words on show. The app's ids have an underscore, and JSON is shown as the model gets it. */
function englishOnShow() {
  const texts = [];
  const walker = document.createTreeWalker(pane.element(), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { parentElement: parent, data } = walker.currentNode;
    const isFolded = parent.closest("details:not([open])") && !parent.closest("summary");
    if (!isFolded && !parent.closest("pre, title, table, label")) texts.push(data);
  }
  const code = /\w+_\w+|button|input|form|run|promise|expect\.timeout|JSON|schema|\bms\b/g;
  return (
    texts
      .join(" ")
      .replace(code, "")
      .match(/[a-z]{2,}/gi) ?? []
  );
}

function App() {
  const [rows] = useState([{ id: "1", done: false }]);
  const tasks = useRecords(rows, { type: "任务", fields: ({ done }) => ({ done }) });
  const [current, open] = useState("/");
  usePages({ current, open, pages: [{ path: "/orders", desc: "订单" }] });
  useAgentTool({ id: "do_nothing", desc: "空操作。", run() {} });
  useAgentTool({ id: "is_off", desc: "关闭的。", available: () => false, run() {} });
  useAgentTool({ id: "no_rows", desc: "无记录。", forRecords: "订单", run() {} });
  useAgentTool({
    id: "set_done",
    desc: "完成。",
    forRecords: tasks,
    sets: () => ({ done: true }),
    run() {},
  });
  useAgentTool({
    id: "throw_error",
    desc: "出错。",
    run() {
      throw new Error("库存不足");
    },
  });
  const save = useElementTool({ id: "save_draft", desc: "保存。" });
  const hidden = useElementTool({ id: "type_text", desc: "输入。" });
  useElementTool({ id: "not_rendered", desc: "未渲染。" });
  useFormTool({ id: "no_form", desc: "没有表单。" });
  return (
    <>
      <button ref={save} disabled>
        保存
      </button>
      <input ref={hidden} hidden aria-label="备注" />
      <Devtools labels={zh} defaultOpen />
    </>
  );
}

const mountApp = () => mountLive(<App />, { timeouts: { expect: 50 }, onError() {} });

test("the list of actions gives its reasons in Chinese, and the model's stay English", async () => {
  const executor = mountApp();
  for (const id of ["open_page", "type_text", "set_done"])
    await page.getByRole("button", { name: id }).click();
  await expect.element(card("save_draft")).toHaveTextContent('button "保存" 已禁用');
  expect(englishOnShow()).toEqual([]);
  const listed = executor.describe().actions.find(({ id }) => id === "save_draft");
  expect(listed.reason).toBe('button "保存" is disabled');
});

test.each([
  ["do_nothing", {}, "回执带有 1 条警告。页面声明的内容没有变化。"],
  ["throw_error", {}, "动作在执行时出错。 库存不足"],
  ["set_done", { record: "1" }, "记录已是新的值"],
  ["open_page", { path: "/orders" }, "页面已打开并加载完毕"],
  ["open_page", { path: "/nowhere" }, "参数没有通过校验。"],
  ["save_draft", {}, "调用时此动作不可用"],
])("a call of %s with %j is told in Chinese, beside its raw receipt", async (id, args, text) => {
  const receipt = await mountApp().call(id, args, { caller: "assistant" });
  for (const tab of [zh.chart, zh.recent]) {
    await page.getByRole("tab", { name: tab }).click();
    expect(englishOnShow()).toEqual([]);
  }
  await page.getByRole("button", { name: zh.diagnostics }).click();
  await expect.element(pane).toHaveTextContent(text);
  expect(englishOnShow()).toEqual([]);
  const shown = page.getByRole("group", { name: zh.receipt }).element().textContent;
  expect(JSON.parse(shown)).toEqual(receipt);
});
