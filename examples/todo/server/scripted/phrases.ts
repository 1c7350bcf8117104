const quoteAll = (texts: string[], separator: string): string =>
  texts.map((text) => `“${text}”`).join(separator);

const en = {
  unknown:
    "I am a scripted model and know only a few requests, such as “Mark all open tasks as completed” and “Add Call the bank”. To connect a real model, copy .env.example to .env, set SUREHAND_BASE_URL, SUREHAND_API_KEY and SUREHAND_MODEL, and run npm start again.",
  noTool: (tool: string): string => `The page does not offer ${tool} now.`,
  unavailable: (tool: string, reason: string): string =>
    `I did not run ${tool}, because it is unavailable: ${reason}.`,
  noTask: (task: string): string => `I see no task like “${task}”.`,
  whichTask: (labels: string[]): string =>
    `Several tasks fit: ${quoteAll(labels, ", ")}. Ask again with the full text or the id.`,
  declined: "You declined, so nothing ran.",
  failed: "That did not succeed.",
  completed: (count: number): string => `Completed ${count} ${count === 1 ? "task" : "tasks"}.`,
  added: (labels: string[]): string => `Added ${quoteAll(labels, ", ")}.`,
  removed: (labels: string[]): string => `Deleted ${quoteAll(labels, ", ")}.`,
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
  noTool: (tool) => `页面目前没有提供 ${tool}。`,
  unavailable: (tool, reason) => `${tool} 目前不可用，所以没有执行：${reason}。`,
  noTask: (task) => `没有找到与“${task}”相符的待办。`,
  whichTask: (labels) => `有多条待办相符：${quoteAll(labels, "、")}。请用完整内容或 id 再说一次。`,
  declined: "你拒绝了，所以没有执行。",
  failed: "没有成功。",
  completed: (count) => `已完成 ${count} 条待办。`,
  added: (labels) => `已添加${quoteAll(labels, "、")}。`,
  removed: (labels) => `已删除${quoteAll(labels, "、")}。`,
  observed: (expectation) => `${expectation}。`,
  open: (labels, hasMore) =>
    labels.length === 0 && !hasMore
      ? "没有未完成的待办。"
      : `尚未完成：${quoteAll(labels, "、")}${hasMore ? "，可能还有更多" : ""}。`,
  between: "",
};

export const phrases = { en, zh };
