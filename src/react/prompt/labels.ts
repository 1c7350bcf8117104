/**
 * The texts of the prompt. Any that you leave out are in English.
 *
 * @example
 * const labels: Partial<ConfirmLabels> = { approve: "Go ahead" };
 */
export interface ConfirmLabels {
  title: string;
  /** The badge on an action of kind "danger". */
  danger: string;
  /** Goes before the caller's name. */
  caller: string;
  /** Names for callers, to which you can add your own. Any other caller is shown as it is. */
  callers: Record<string, string>;
  /** The caller, when the person pressed a button such as Undo. */
  you: string;
  record: string;
  /** What to call your records' fields and your params, such as `{ due_at: "Due" }`. */
  fields: Record<string, string>;
  /** What to call a field's values, such as `{ status: { wip: "In progress" } }`. */
  values: Record<string, Record<string, string>>;
  arguments: string;
  remember: string;
  /** Shown when the row or the summary has changed while the prompt is open. */
  stale: string;
  approve: string;
  decline: string;
  /** Above the rows of a `many` call. */
  records: (count: number) => string;
  /** Above the params that only the person may supply. */
  asked: string;
  undoTitle: string;
  /** Takes the summary of the call that would be reversed. */
  undoSummary: (summary: string) => string;
  handoffTitle: string;
  handoffHint: string;
  /** The two buttons of a handoff. */
  cancel: string;
  move: string;
}

/**
 * The texts of the prompt, in English and Chinese.
 *
 * @example
 * <ConfirmPrompt labels={confirmLabels.zh} />;
 */
export const confirmLabels: Record<"en" | "zh", ConfirmLabels> = {
  en: {
    title: "Approve this action?",
    danger: "Dangerous",
    caller: "Asked by",
    callers: {
      assistant: "the assistant",
      webmcp: "the browser's agent",
      devtools: "the devtools",
      app: "this app",
    },
    you: "you",
    record: "Record",
    fields: {},
    values: {},
    arguments: "Details",
    remember: "Allow this action until the page is reloaded",
    stale:
      "This has changed since the request was made. If you approve, nothing runs, and the agent has to ask again.",
    approve: "Approve",
    decline: "Decline",
    records: (count) => (count === 1 ? "1 record" : `${count} records`),
    asked: "For you to enter. The agent does not see this.",
    undoTitle: "Undo this action?",
    undoSummary: (summary) => `This reverses: ${summary}`,
    handoffTitle: "Your turn",
    handoffHint: "This closes when you have finished.",
    cancel: "Cancel",
    move: "Move to the other side",
  },
  zh: {
    title: "批准此操作吗？",
    danger: "危险操作",
    caller: "请求来自",
    callers: { assistant: "助手", webmcp: "浏览器中的智能体", devtools: "开发工具", app: "此应用" },
    you: "你",
    record: "记录",
    fields: {},
    values: {},
    arguments: "详细内容",
    remember: "在刷新页面前始终允许此操作",
    stale: "发出请求后，相关内容已更改。即使批准也不会执行，需要重新发起请求。",
    approve: "批准",
    decline: "拒绝",
    records: (count) => `${count} 条记录`,
    asked: "请你来填写，智能体看不到这些内容。",
    undoTitle: "撤销此操作吗？",
    undoSummary: (summary) => `将撤销：${summary}`,
    handoffTitle: "请你来操作",
    handoffHint: "完成后，此提示会自动关闭。",
    cancel: "取消",
    move: "移到另一侧",
  },
};
