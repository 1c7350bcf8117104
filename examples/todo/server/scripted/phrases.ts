import { explainFailure, failures, type Problem } from "../../../chat/failures.ts";

const quoteAll = (texts: string[], separator: string): string =>
  texts.map((text) => `“${text}”`).join(separator);

const en = {
  unknown:
    "I am a scripted model and know only a few requests, such as “Mark all open tasks as completed” and “Add Call the bank”. To connect a real model, copy .env.example to .env, set SUREHAND_BASE_URL, SUREHAND_API_KEY and SUREHAND_MODEL, and run npm start again.",
  noTool: "The page does not offer that now.",
  unavailable:
    "I cannot do that right now. Close the edit dialog if it is open, make sure that the task is shown in the list, and ask again.",
  nothingOpen: "No task is open.",
  noTask: (task: string): string => `I see no task like “${task}”.`,
  whichTask: (labels: string[]): string =>
    `Several tasks fit: ${quoteAll(labels, ", ")}. Ask again with the full text or the id.`,
  failed: failures.en.failed,
  explain: (error: Problem): string => explainFailure(error, "en"),
  completed: (count: number): string => `Completed ${count} ${count === 1 ? "task" : "tasks"}.`,
  added: (labels: string[]): string => `Added ${quoteAll(labels, ", ")}.`,
  removed: (labels: string[]): string => `Deleted ${quoteAll(labels, ", ")}.`,
  renamed: "The task has the new text.",
  pointed: "I have outlined it on the page.",
  notShown: "I cannot show that now. It is hidden or covered.",
  observed: (expectation: string): string => `${expectation}.`,
  open: (labels: string[], hasMore: boolean): string =>
    labels.length === 0 && !hasMore
      ? "No task is open."
      : `Still open: ${quoteAll(labels, ", ")}${hasMore ? ", and there may be more" : ""}.`,
  between: " ",
};

export type Phrases = typeof en;

const zh: Phrases = {
  unknown:
    "我是脚本模型，只认得几种请求，比如“把所有未完成待办都标记为已完成”和“添加 给银行打电话”。要接入真实模型，请把 .env.example 复制为 .env，填好 SUREHAND_BASE_URL、SUREHAND_API_KEY 和 SUREHAND_MODEL，再重新运行 npm start。",
  noTool: "页面目前没有提供这项操作。",
  unavailable:
    "现在无法执行。如果编辑对话框开着，请先关闭，并确认这条待办显示在列表中，然后再说一次。",
  nothingOpen: "当前没有未完成的待办。",
  noTask: (task) => `没有找到与“${task}”相符的待办。`,
  whichTask: (labels) => `有多条待办相符：${quoteAll(labels, "、")}。请用完整内容或 id 再说一次。`,
  failed: failures.zh.failed,
  explain: (error) => explainFailure(error, "zh"),
  completed: (count) => `已完成 ${count} 条待办。`,
  added: (labels) => `已添加${quoteAll(labels, "、")}。`,
  removed: (labels) => `已删除${quoteAll(labels, "、")}。`,
  renamed: "该待办已是新内容。",
  pointed: "已在页面上用边框标出。",
  notShown: "现在无法指出，它被隐藏或遮住了。",
  observed: (expectation) => `${expectation}。`,
  open: (labels, hasMore) =>
    labels.length === 0 && !hasMore
      ? "没有未完成的待办。"
      : `尚未完成：${quoteAll(labels, "、")}${hasMore ? "，可能还有更多" : ""}。`,
  between: "",
};

export const phrases = { en, zh };
