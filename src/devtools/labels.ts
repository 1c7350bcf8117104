import { createContext, useContext } from "react";

const en = {
  title: "Surehand devtools",
  close: "Close devtools",
  actions: "Actions",
  recent: "Recent actions",
  noActions: "The page declares no action.",
  noCalls: "Nothing has been called yet.",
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
  diagnostics: "Diagnostics",
  back: "All recent actions",
  receipt: "Receipt",
};

export type DevtoolsLabels = typeof en;

const zh: DevtoolsLabels = {
  title: "Surehand 开发工具",
  close: "关闭开发工具",
  actions: "工具列表",
  recent: "最近操作",
  noActions: "页面没有声明任何动作。",
  noCalls: "还没有任何调用。",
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
  diagnostics: "诊断信息",
  back: "全部最近操作",
  receipt: "回执",
};

export const devtoolsLabels: Record<"en" | "zh", DevtoolsLabels> = { en, zh };

export const LabelsContext = createContext(en);

export function useLabels(): DevtoolsLabels {
  return useContext(LabelsContext);
}
