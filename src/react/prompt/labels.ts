export interface ConfirmLabels {
  title: string;
  /** The badge on an action of kind "danger". */
  danger: string;
  /** Goes before the caller's name. */
  caller: string;
  record: string;
  arguments: string;
  remember: string;
  approve: string;
  decline: string;
}

export const confirmLabels: Record<"en" | "zh", ConfirmLabels> = {
  en: {
    title: "Approve this action?",
    danger: "Dangerous",
    caller: "asked by",
    record: "Record",
    arguments: "Arguments",
    remember: "Allow this action until the page is reloaded",
    approve: "Approve",
    decline: "Decline",
  },
  zh: {
    title: "批准此操作吗？",
    danger: "危险操作",
    caller: "请求方",
    record: "记录",
    arguments: "参数",
    remember: "在刷新页面前始终允许此操作",
    approve: "批准",
    decline: "拒绝",
  },
};
