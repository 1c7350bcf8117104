import type { TurnFailure } from "../../machines/turn.types.js";
import type { CallState, ErrorCode } from "../core/index.js";
import { confirmLabels } from "../react/prompt/labels.js";

const en = {
  title: "Assistant",
  close: "Close the assistant",
  move: "Move to the other side",
  conversation: "Conversation",
  empty: "Ask for something that this page can do.",
  suggestions: "Suggestions",
  message: "Message",
  placeholder: "Ask the assistant…",
  send: "Send",
  stop: "Stop",
  retry: "Retry",
  continue: "Continue",
  newChat: "New chat",
  you: "You",
  working: "Working…",
  error: "The reply failed.",
  /** Follows `error`, and says what to do next. */
  failures: {
    offline: "The server could not be reached. Check your connection, then retry.",
    notAllowed:
      "The server did not accept your credentials. Sign in again, or tell whoever runs this app.",
    notFound: "The assistant is not set up on this server. Tell whoever runs this app.",
    badKey: "The model's provider rejected this app's key. Tell whoever runs this app.",
    busy: "The model is busy or over its quota. Wait a moment, then retry.",
    stalled: "The model stopped responding. Please retry.",
    fault: "The service had a problem. Retry in a moment.",
    rejected: "The service refused the request. Retry, or start a new chat.",
    cutOff: "The connection ended before the reply was complete. Please retry.",
    unknown: "Retry, and tell whoever runs this app if it keeps failing.",
  } satisfies Record<TurnFailure | "unknown", string>,
  refused:
    "The model declined to answer, or its reply was filtered. Rephrase the request, or start a new chat.",
  emptyReply: "The model gave no answer.",
  lengthLimit: "The reply reached the model's length limit.",
  tooLong: "The request is too long for the model. Send a shorter message, or start a new chat.",
  shortened: "The conversation grew too long, so the model no longer sees its older part.",
  storageUnreadable:
    "The saved conversation could not be read and was left as it is. Nothing is saved until you start a new chat, which replaces it.",
  storageFailed: "This conversation could not be saved.",
  diagnostics: "Diagnostics",
  unanswered: "No result",
  unconfirmed: "Ran, with warnings",
  checkResult: "Check the page to make sure that it worked.",
  readPage: "Read the page",
  malformedCall: "The assistant made a request that the page could not use. Nothing was done.",
  cancelledLate:
    "This was stopped after it had started, so it may still take effect. Check the page.",
  stepsLimit: (limit: number): string => `Stopped after ${limit} steps. Send a message to go on.`,
  repeatsLimit: (limit: number): string => `Stopped, because the same call failed ${limit} times.`,
  omittedTools: (count: number): string => `Tools left out of the last request: ${count}`,
  changes: (added: number, removed: number, updated: number): string =>
    [added && `${added} added`, removed && `${removed} removed`, updated && `${updated} updated`]
      .filter(Boolean)
      .join(", "),
  stages: {
    queued: "Queued",
    lookup: "Looking up",
    validate: "Validating",
    policy: "Checking policy",
    confirm: "Needs approval",
    run: "Running",
    awaitExpect: "Verifying",
    diff: "Comparing",
    succeeded: "Done",
    failed: "Failed",
  } satisfies Record<CallState, string>,
  errors: {
    LIMIT_EXCEEDED: "Over a limit",
    CALL_ID_CONFLICT: "Repeated call id",
    ACTION_NOT_FOUND: "Not found",
    ACTION_UNAVAILABLE: "Unavailable",
    APPROVAL_STALE: "Approval out of date",
    INVALID_PARAMS: "Invalid arguments",
    PERMISSION_DENIED: "Not allowed",
    CONFIRMATION_DECLINED: "Declined",
    CONFIRMATION_TIMEOUT: "Not answered",
    EXECUTION_FAILED: "Failed",
    EXECUTION_TIMEOUT: "Timed out",
    FORM_INVALID: "The form was rejected",
    STEP_FAILED: "A step failed",
    ROWS_FAILED: "Some rows failed",
    EXPECTATION_FAILED: "Not verified",
    OUTCOME_FAILED: "Rejected",
    OUTCOME_UNKNOWN: "Not confirmed",
    CANCELLED: "Cancelled",
  } satisfies Record<ErrorCode, string>,
  /** What each error means for the person. The receipt's own message is for the model. */
  explanations: {
    LIMIT_EXCEEDED: "The request was too large, or too much was under way. Nothing was done.",
    CALL_ID_CONFLICT: "This request was mixed up with an earlier one. Nothing was done.",
    ACTION_NOT_FOUND: "The page does not have this action or item now. Nothing was done.",
    ACTION_UNAVAILABLE: "The page cannot do this right now. Nothing was done.",
    APPROVAL_STALE: "Something changed after you were asked. Nothing was done.",
    INVALID_PARAMS: "The page did not accept the details. Nothing was done.",
    PERMISSION_DENIED: "The assistant is not allowed to do this. Nothing was done.",
    CONFIRMATION_DECLINED: "Nothing was done.",
    CONFIRMATION_TIMEOUT: "The time to answer ran out. Ask again if you still want this.",
    EXECUTION_FAILED: "Something went wrong partway. Check the page to see what changed.",
    EXECUTION_TIMEOUT:
      "This took too long, and may still take effect. Check the page before you ask again.",
    FORM_INVALID: "Some fields need correcting.",
    STEP_FAILED: "This stopped partway, and the earlier steps were not undone. Check the page.",
    EXPECTATION_FAILED: "The page did not show the expected result. Check it before you ask again.",
    ROWS_FAILED: "This did not work for every record.",
    OUTCOME_FAILED: "The change was not accepted. Check the page to see how things stand.",
    OUTCOME_UNKNOWN:
      "The change has not been confirmed, and may still take effect. Check before you ask again.",
    CANCELLED: "Nothing was done.",
  } satisfies Record<ErrorCode, string>,
  /** For the prompt that the assistant shows when the page has none of its own. */
  confirm: confirmLabels.en,
};

/**
 * The texts of the chat panel. Any that you leave out are in English.
 *
 * @example
 * const labels: Partial<AssistantLabels> = { title: "Help" };
 */
export type AssistantLabels = typeof en;

const zh: AssistantLabels = {
  title: "助手",
  close: "关闭助手",
  move: "移到另一侧",
  conversation: "对话",
  empty: "说出你想让这个页面做的事。",
  suggestions: "建议",
  message: "消息",
  placeholder: "向助手提问…",
  send: "发送",
  stop: "停止",
  retry: "重试",
  continue: "继续",
  newChat: "新对话",
  you: "你",
  working: "处理中…",
  error: "回复失败。",
  failures: {
    offline: "无法连接服务器。请检查网络后重试。",
    notAllowed: "服务器未接受你的凭据。请重新登录，或联系应用管理员。",
    notFound: "此服务器尚未配置助手。请联系应用管理员。",
    badKey: "模型服务商拒绝了此应用的密钥。请联系应用管理员。",
    busy: "模型繁忙或已超出配额。请稍后重试。",
    stalled: "模型停止了响应。请重试。",
    fault: "服务出现故障。请稍后重试。",
    rejected: "服务拒绝了此请求。请重试，或开始新对话。",
    cutOff: "回复尚未完成，连接就中断了。请重试。",
    unknown: "请重试。如果一直失败，请联系应用管理员。",
  },
  refused: "模型拒绝回答，或回复已被过滤。请换一种说法，或开始新对话。",
  emptyReply: "模型没有给出回答。",
  lengthLimit: "回复已达到模型的长度上限。",
  tooLong: "请求太长，模型无法处理。请发送更短的消息，或开始新对话。",
  shortened: "对话过长，模型已看不到较早的内容。",
  storageUnreadable:
    "无法读取已保存的对话，原数据保持不变。开始新对话会替换它，在此之前不会保存任何内容。",
  storageFailed: "无法保存此对话。",
  diagnostics: "诊断信息",
  unanswered: "没有结果",
  unconfirmed: "已执行，有警告",
  checkResult: "请查看页面，确认是否已生效。",
  readPage: "读取页面",
  malformedCall: "助手发出了页面无法处理的请求，未执行任何操作。",
  cancelledLate: "操作开始后才被停止，仍有可能生效。请查看页面。",
  stepsLimit: (limit) => `已达 ${limit} 步上限，因此停止。发送消息可继续。`,
  repeatsLimit: (limit) => `同一调用已失败 ${limit} 次，因此停止。`,
  omittedTools: (count) => `上次请求未包含的工具：${count} 个`,
  changes: (added, removed, updated) =>
    [added && `新增 ${added} 条`, removed && `移除 ${removed} 条`, updated && `更新 ${updated} 条`]
      .filter(Boolean)
      .join("，"),
  stages: {
    queued: "排队中",
    lookup: "查找中",
    validate: "校验参数",
    policy: "检查权限",
    confirm: "等待批准",
    run: "执行中",
    awaitExpect: "核实结果",
    diff: "比较变化",
    succeeded: "已完成",
    failed: "失败",
  },
  errors: {
    LIMIT_EXCEEDED: "超出限制",
    CALL_ID_CONFLICT: "调用编号重复",
    ACTION_NOT_FOUND: "未找到",
    ACTION_UNAVAILABLE: "不可用",
    APPROVAL_STALE: "批准已失效",
    INVALID_PARAMS: "参数无效",
    PERMISSION_DENIED: "没有权限",
    CONFIRMATION_DECLINED: "已拒绝",
    CONFIRMATION_TIMEOUT: "无人应答",
    EXECUTION_FAILED: "执行失败",
    EXECUTION_TIMEOUT: "执行超时",
    FORM_INVALID: "表单未通过校验",
    STEP_FAILED: "有步骤失败",
    EXPECTATION_FAILED: "未能核实",
    ROWS_FAILED: "部分记录失败",
    OUTCOME_FAILED: "已被拒绝",
    OUTCOME_UNKNOWN: "未确认",
    CANCELLED: "已取消",
  },
  explanations: {
    LIMIT_EXCEEDED: "请求过大，或同时进行的操作过多。未执行任何操作。",
    CALL_ID_CONFLICT: "此请求与之前的请求冲突。未执行任何操作。",
    ACTION_NOT_FOUND: "页面上目前没有这项操作或内容。未执行任何操作。",
    ACTION_UNAVAILABLE: "页面目前无法完成这项操作。未执行任何操作。",
    APPROVAL_STALE: "向你确认之后，相关内容已更改。未执行任何操作。",
    INVALID_PARAMS: "页面未接受所填的内容。未执行任何操作。",
    PERMISSION_DENIED: "助手无权进行这项操作。未执行任何操作。",
    CONFIRMATION_DECLINED: "未执行任何操作。",
    CONFIRMATION_TIMEOUT: "等待答复已超时。如仍需要，请再说一次。",
    EXECUTION_FAILED: "执行途中出错。请查看页面，确认哪些内容已更改。",
    EXECUTION_TIMEOUT: "耗时过长，仍有可能生效。再次请求前请先查看页面。",
    FORM_INVALID: "有些字段需要修改。",
    STEP_FAILED: "操作中途停止，之前的步骤没有撤销。请查看页面。",
    EXPECTATION_FAILED: "页面没有出现预期的结果。再次请求前请先查看页面。",
    ROWS_FAILED: "并非所有记录都处理成功。",
    OUTCOME_FAILED: "更改未被接受。请查看页面，确认当前状态。",
    OUTCOME_UNKNOWN: "更改尚未得到确认，仍有可能生效。再次请求前请先核实。",
    CANCELLED: "未执行任何操作。",
  },
  confirm: confirmLabels.zh,
};

/**
 * The texts of the chat panel, in English and Chinese.
 *
 * @example
 * <Assistant api="/api/chat" labels={assistantLabels.zh} />;
 */
export const assistantLabels: Record<"en" | "zh", AssistantLabels> = { en, zh };
