import { createContext, useContext } from "react";

const en = {
  title: "Surehand devtools",
  close: "Close devtools",
  move: "Move to the other side",
  actions: "Actions",
  recent: "Recent actions",
  noActions: "The page declares no action.",
  noCalls: "Nothing has been called yet.",
  assistantErrors: "The assistant's failed requests",
  available: "available",
  unavailable: "unavailable",
  kind: "Kind",
  primitive: "Primitive",
  fidelity: "Fidelity",
  target: "Target",
  template: "Template",
  region: "Region",
  none: "none",
  rows: (count: number): string => (count === 1 ? "1 row" : `${count} rows`),
  call: "Call",
  findRecord: "Search, or type an id",
  matches: "Matches",
  noRecords: "No record matches.",
  diagnostics: "Diagnostics",
  back: "All recent actions",
  receipt: "Receipt",
  chart: "Live chart",
  model: "Model's view",
  arguments: "Arguments",
  timeline: "Timeline",
  steps: "Steps",
  previous: "Previous stage",
  next: "Next stage",
  expectation: "Expectation",
  met: "seen to hold",
  unmet: "not seen to hold",
  lastReason: "Last reason",
  diff: "Changes",
  noChanges: "Nothing that the page declares changed.",
  what: "What",
  before: "Before",
  after: "After",
  reordered: "The order of the records changed.",
  tool: "Tool",
  tools: "Tools",
  records: "Records",
  state: "State",
  view: "View",
  forms: "Forms",
  resources: "Resources",
  late: "Late results",
  addRecord: "Add a record",
  copy: "Copy as JSON",
  copied: "Copied",
  notCopied: "Not copied",
  more: (count: number): string => `${count} more not shown.`,
  timeLeft: (seconds: number): string => `${seconds.toFixed(1)} s left`,
};

/**
 * The texts of the devtools. Any that you leave out are in English.
 *
 * @example
 * const labels: Partial<DevtoolsLabels> = { title: "Agent" };
 */
export type DevtoolsLabels = typeof en;

const zh: DevtoolsLabels = {
  title: "Surehand 开发工具",
  close: "关闭开发工具",
  move: "移到另一侧",
  actions: "工具列表",
  recent: "最近操作",
  noActions: "页面没有声明任何动作。",
  noCalls: "还没有任何调用。",
  assistantErrors: "助手的失败请求",
  available: "可用",
  unavailable: "不可用",
  kind: "类别",
  primitive: "原语",
  fidelity: "保真度",
  target: "目标",
  template: "模板",
  region: "区域",
  none: "无",
  rows: (count) => `${count} 行`,
  call: "调用",
  findRecord: "搜索，或输入 id",
  matches: "搜索结果",
  noRecords: "没有相符的记录。",
  diagnostics: "诊断信息",
  back: "全部最近操作",
  receipt: "回执",
  chart: "实时状态图",
  model: "模型视角",
  arguments: "参数",
  timeline: "时间线",
  steps: "步骤",
  previous: "上一阶段",
  next: "下一阶段",
  expectation: "判据",
  met: "已确认成立",
  unmet: "未见成立",
  lastReason: "最近的原因",
  diff: "变化",
  noChanges: "页面声明的内容没有变化。",
  what: "对象",
  before: "之前",
  after: "之后",
  reordered: "记录的顺序变了。",
  tool: "工具",
  tools: "工具",
  records: "记录",
  state: "状态",
  view: "视图",
  forms: "表单",
  resources: "服务器资源",
  late: "迟到的结果",
  addRecord: "添加记录",
  copy: "复制为 JSON",
  copied: "已复制",
  notCopied: "未能复制",
  more: (count) => `另有 ${count} 项未显示。`,
  timeLeft: (seconds) => `剩余 ${seconds.toFixed(1)} 秒`,
};

/**
 * The texts of the devtools, in English and Chinese.
 *
 * @example
 * <Devtools labels={devtoolsLabels.zh} />;
 */
export const devtoolsLabels: Record<"en" | "zh", DevtoolsLabels> = { en, zh };

export const LabelsContext = createContext(en);

export function useLabels(): DevtoolsLabels {
  return useContext(LabelsContext);
}
