import type { Condition } from "../../core/host.js";
import { phrase } from "./phrase.js";

/**
 * The texts of the prompt. Any that you leave out are in English.
 *
 * @example
 * const labels: Partial<ConfirmLabels> = { approve: "Go ahead" };
 */
export interface ConfirmLabels {
  /** Picks the words that an optional part, such as `useGuide`, brings with it. */
  language: "en" | "zh";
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
  /** An earlier try of the same call has an unknown outcome. */
  repeats: string;
  approve: string;
  decline: string;
  /** Above the rows of a `many` call. */
  records: (count: number) => string;
  /** Beside that count, for the rows that already hold the new values. */
  unchangedRecords: (count: number) => string;
  /** The button under a list that is too long to show at once. */
  showMore: (count: number, left: number) => string;
  /** Takes the conditions of a call's `where`, each worded by `operators`. */
  filter: (conditions: string[]) => string;
  operators: Record<Condition["op"], string>;
  /** The name of the table of old and new values, and its three columns. */
  changes: string;
  field: string;
  oldValue: string;
  newValue: string;
  /** Names a row's old value, where the new one is the same for all rows. */
  oldValueOf: (field: string) => string;
  /** Follows the most common old values of a field. */
  otherValues: (count: number) => string;
  unchanged: string;
  /** In place of a missing or blank value, and of a sensitive one. */
  empty: string;
  hidden: string;
  /** Above the table of an undo, and in place of `newValue` there. */
  overwrites: string;
  restoredValue: string;
  /** Above the unsaved values of a form that the call would submit, and of one that it may overwrite. */
  unsavedSent: string;
  unsavedLost: string;
  /** For a call that would leave a page with unsaved values, and above those. */
  leavePage: string;
  unsavedLeft: string;
  /** What the library's own actions would do, and the names of what they are given. */
  readPage: string;
  openPage: string;
  showList: string;
  /** `useGuide` brings its own words, in the `language` of these labels. This replaces them. */
  pointAt?: string;
  destination: Record<"path" | "type" | "ids" | "where" | "any" | "query" | "fields", string>;
  /** What to call the param of an element tool whose control has no label. */
  controls: Record<"text" | "value" | "checked" | "key", string>;
  /** The hints under the param of a control or a form, and what is said if it refuses an edit. */
  maxLength: (count: number) => string;
  dateFormat: string;
  invalid: (fields: string[]) => string;
  /** The value of a checkbox. */
  checked: string;
  unchecked: string;
  /** For a call that is under way, after the person has approved it. */
  progress: (done: number, total: number) => string;
  undoing: string;
  stop: string;
  /** Above the params that only the person may supply. */
  asked: string;
  undoTitle: string;
  /** Takes the summary of the call that would be reversed. */
  undoSummary: (summary: string) => string;
  /** For "Undo all": its title, the sentence above its list, and that above the calls with no undo. */
  undoAllTitle: string;
  undoAllSummary: (count: number) => string;
  noUndo: string;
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
    language: "en",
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
    repeats:
      "An earlier try got no answer and may have gone through. Approving could do this twice.",
    stale:
      "This has changed since the request was made. If you approve, nothing runs, and the agent has to ask again.",
    approve: "Approve",
    decline: "Decline",
    records: (count) => (count === 1 ? "1 record" : `${count} records`),
    unchangedRecords: (count) => `${count} would not change`,
    showMore: (count, left) =>
      count < left ? `Show ${count} more of ${left}` : `Show ${left} more`,
    filter: (conditions) =>
      conditions.length > 0
        ? `All where ${conditions.join(" and ")}`
        : "All records, with no filter",
    operators: {
      eq: "is",
      ne: "is not",
      lt: "is below",
      lte: "is at most",
      gt: "is above",
      gte: "is at least",
      contains: "contains",
      in: "is one of",
    },
    changes: "Changes",
    field: "Field",
    oldValue: "Now",
    newValue: "New",
    oldValueOf: (field) => `${field} now`,
    otherValues: (count) => `and ${count} other values`,
    unchanged: "No change",
    empty: "(empty)",
    hidden: "(hidden)",
    overwrites: "Undoing overwrites the values that are there now, whoever entered them.",
    restoredValue: "Back to",
    unsavedSent:
      "The form also holds these unsaved values. If you approve, they are submitted too.",
    unsavedLost: "You have not saved these changes. If you approve, they may be lost.",
    leavePage: "Leave this page? Your unsaved changes will be lost.",
    unsavedLeft: "These values have not been saved.",
    readPage: "Read data from this app.",
    openPage: "Open another page.",
    showList: "Show a list.",
    destination: {
      path: "Go to",
      type: "Records",
      ids: "Ids",
      where: "Filter",
      any: "One of",
      query: "Search",
      fields: "Fields",
    },
    controls: { text: "Text", value: "Option", checked: "State", key: "Key" },
    maxLength: (count) => `At most ${count} characters`,
    dateFormat: "A date such as 2030-01-31",
    invalid: (fields) =>
      `The page does not accept what you entered${fields.length > 0 ? ` for ${fields.join(", ")}` : ""}.`,
    checked: "Checked",
    unchecked: "Not checked",
    progress: (done, total) => `${done} of ${total}`,
    undoing: "Undoing…",
    stop: "Stop",
    asked: "For you to enter. The agent does not see this.",
    undoTitle: "Undo this action?",
    undoSummary: (summary) => `This reverses: ${summary}`,
    undoAllTitle: "Undo all of this?",
    undoAllSummary: (count) =>
      count === 1
        ? "This reverses 1 action."
        : `This reverses ${count} actions, the last one first.`,
    noUndo: "These cannot be undone, and will be skipped.",
    handoffTitle: "Your turn",
    handoffHint: "This closes when you have finished.",
    cancel: "Cancel",
    move: "Move to the other side",
  },
  zh: {
    language: "zh",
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
    repeats: "上一次尝试没有收到答复，可能已经生效。批准后可能会重复执行。",
    stale: "发出请求后，相关内容已更改。即使批准也不会执行，需要重新发起请求。",
    approve: "批准",
    decline: "拒绝",
    records: (count) => `${count} 条记录`,
    unchangedRecords: (count) => `其中 ${count} 条不会改变`,
    showMore: (count, left) => `再显示 ${count} 条${count < left ? `（还有 ${left} 条）` : ""}`,
    filter: (conditions) =>
      conditions.length > 0
        ? `筛选条件：${conditions.reduce((all, it) => phrase(`${all}，且`, it))}`
        : "全部记录，没有筛选条件",
    operators: {
      eq: "为",
      ne: "不为",
      lt: "小于",
      lte: "不大于",
      gt: "大于",
      gte: "不小于",
      contains: "包含",
      in: "属于",
    },
    changes: "更改内容",
    field: "字段",
    oldValue: "当前",
    newValue: "改为",
    oldValueOf: (field) => `当前${field}`,
    otherValues: (count) => `另有 ${count} 种值`,
    unchanged: "不变",
    empty: "（空）",
    hidden: "（已隐藏）",
    overwrites: "撤销会覆盖下列当前值，无论它们是谁填写的。",
    restoredValue: "恢复为",
    unsavedSent: "表单中还有以下未保存的内容。批准后，它们也会一并提交。",
    unsavedLost: "以下更改尚未保存。批准后，它们可能会丢失。",
    leavePage: "离开此页面吗？未保存的更改将会丢失。",
    unsavedLeft: "以下内容尚未保存。",
    readPage: "读取此应用的数据。",
    openPage: "打开另一个页面。",
    showList: "显示一个列表。",
    destination: {
      path: "前往",
      type: "记录",
      ids: "编号",
      where: "筛选条件",
      any: "满足其一",
      query: "搜索",
      fields: "字段",
    },
    controls: { text: "文字", value: "选项", checked: "状态", key: "按键" },
    maxLength: (count) => `最多 ${count} 个字符`,
    dateFormat: "日期格式如 2030-01-31",
    invalid: (fields) =>
      `页面不接受你填写的内容${fields.length > 0 ? `：${fields.join("、")}` : "。"}`,
    checked: "已勾选",
    unchecked: "未勾选",
    progress: (done, total) => `${done} / ${total}`,
    undoing: "撤销中…",
    stop: "停止",
    asked: "请你来填写，智能体看不到这些内容。",
    undoTitle: "撤销此操作吗？",
    undoSummary: (summary) => `将撤销：${summary}`,
    undoAllTitle: "全部撤销吗？",
    undoAllSummary: (count) => `将撤销 ${count} 项操作${count > 1 ? "，从最后一项开始" : ""}。`,
    noUndo: "以下操作无法撤销，将被跳过。",
    handoffTitle: "请你来操作",
    handoffHint: "完成后，此提示会自动关闭。",
    cancel: "取消",
    move: "移到另一侧",
  },
};
