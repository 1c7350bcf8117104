import { describe, expect, test } from "vitest";
import { failures } from "../../examples/chat/failures.ts";
import { reply } from "../../examples/todo/server/scripted/reply.ts";
import { understand } from "../../examples/todo/server/scripted/requests.ts";
import { suggestions } from "../../examples/todo/src/suggestions.ts";

const add = (text) => ({ tool: "add_task", input: { text } });
const completeAll = { tool: "complete_open_tasks" };

describe("the scripted model understands", () => {
  test.each([
    ["Complete all", "en", [completeAll]],
    ["please mark everything as done.", "en", [completeAll]],
    ["把所有未完成待办都标记为已完成。", "zh", [completeAll]],
    ["完成所有未完成待办", "zh", [completeAll]],
    ["Add a task: salt and pepper", "en", [add("salt and pepper")]],
    ["Add taskbar icons", "en", [add("taskbar icons")]],
    ["Add 买菜", "en", [add("买菜")]],
    ["新增一条待办：买菜", "zh", [add("买菜")]],
    ['Add "rest, then complete all"', "en", [add("rest, then complete all")]],
    ["Add milk and then complete all", "en", [add("milk"), completeAll]],
    ["添加买菜，然后把所有未完成待办都标记为已完成", "zh", [add("买菜"), completeAll]],
    [
      "Rename “Go to bed” to Go to work",
      "en",
      [{ tool: "rename_task", task: "Go to bed", input: { text: "Go to work" } }],
    ],
    ["显示已完成", "zh", [{ tool: "show_completed" }]],
    ["Where do I add a task?", "en", [{ tool: "point_at", input: { action: "add_task" } }]],
    [
      "怎么修改买菜？",
      "zh",
      [{ tool: "point_at", input: { action: "open_editor" }, task: "买菜" }],
    ],
    ["Where is milk?", "en", [{ tool: "point_at", task: "milk" }]],
    ["Do not complete all", "en", []],
    ["今天天气如何？", "zh", []],
  ])("%s", (request, language, steps) => {
    expect(understand(request)).toEqual({ language, steps });
  });

  test.each(["en", "zh"])("each suggestion in %s", (language) => {
    expect(
      suggestions[language].map((text) => understand(text).steps.map(({ tool }) => tool)),
    ).toEqual([
      ["complete_open_tasks"],
      ["add_task", "complete_open_tasks"],
      ["rename_task"],
      ["delete_task"],
      ["show_open"],
      ["read_page"],
      ["point_at"],
    ]);
  });
});

describe("the scripted model's reply", () => {
  const records = ["Buy milk", "Buy milk powder", "Rest"].map((label, i) => ({
    id: `r${i}`,
    label,
  }));
  const tools = new Map(["add_task", "delete_task", "complete_open_tasks"].map((id) => [id, id]));
  const ask = (request, fields = {}) => reply({ request, results: [], tools, records, ...fields });

  test.each([
    ["Delete buy milk", { tool: "delete_task", input: { record: "r0" } }],
    ["Delete powder", { tool: "delete_task", input: { record: "r1" } }],
    ["Delete r2", { tool: "delete_task", input: { record: "r2" } }],
    ["Delete milk", { text: expect.stringContaining("“Buy milk (r0)”, “Buy milk powder (r1)”") }],
    ["Delete bread", { text: "I see no task like “bread”." }],
    ["Show open", { text: "The page does not offer that now." }],
    ["Tell me a joke", { text: expect.stringMatching(/scripted model.*SUREHAND_BASE_URL/) }],
  ])("to “%s” follows the records and tools that it was sent", (request, expected) => {
    expect(ask(request)).toEqual(expected);
  });

  test("takes its number from the receipt", () => {
    const receipt = { ok: true, action: { id: "complete_open_tasks" }, data: { completed: 41 } };
    expect(ask("Complete all", { results: [receipt] })).toEqual({ text: "Completed 41 tasks." });
  });

  test.each([
    [
      {
        ok: false,
        action: { id: "add_task" },
        error: { code: "INVALID_PARAMS", message: "Too long." },
      },
      failures.en.refused,
    ],
    ["Too long.", failures.en.failed],
  ])("reports a failure, and takes no further step", (result, text) => {
    expect(ask("Add milk, then complete all", { results: [result] })).toEqual({ text });
  });

  test.each(["删除 r2", "全部完成", "显示已完成"])(
    "to “%s” has no English when it cannot act",
    (request) => {
      const reason = 'record "r2": button "Delete" is behind the modal dialog';
      const unavailable = [...tools.keys()].map((action) => ({ action, reason }));
      const failed = ["ACTION_UNAVAILABLE", "STEP_FAILED"].map((code) => ({
        results: [{ ok: false, action: { id: "add_task" }, error: { code, message: reason } }],
      }));
      for (const turn of [{ unavailable }, ...failed]) {
        expect(ask(request, turn)).toEqual({ text: expect.stringMatching(/^[^a-z]+$/i) });
      }
    },
  );
});
