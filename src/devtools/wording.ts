// The library's identifiers and messages are English, and are written for the model and the developer.
// English shows them as they are. Another language words them from their codes and facts.
import { type Obstacles, REASONS } from "../core/host.js";
import type { ErrorCode } from "../core/index.js";
import type { BuiltIn } from "../dom/builtIn.js";
import { OBSTACLES } from "../dom/rules/obstacleWords.js";
import { confirmLabels } from "../react/prompt/labels.js";

type Words<Key extends string = string> = Partial<Record<Key, string>>;

export type Promised =
  | "openPage"
  | "showList"
  | "undo"
  | "create"
  | "delete"
  | "update"
  | "change"
  | "other";

export interface Wording {
  /** Picks the words that an optional part, such as `useGuide`, brings with it. */
  language: "en" | "zh";
  /** Whether a text can be shown as it is. Any other is folded away, under a sentence from here. */
  isReadable: (text: string) => boolean;
  /** By the state's own key, such as `"prompting"`. */
  stateNames: Words;
  /** An action's kind, primitive and fidelity. */
  terms: Words;
  callers: Words;
  /** The descriptions of the library's own actions. */
  builtIns: Words<BuiltIn["name"]>;
  /** The expectations that the library writes. */
  promises: Words<Promised>;
  errors: Words<ErrorCode>;
  explanations: Words<ErrorCode>;
  /** Why an action is unavailable, and why its element cannot be used. */
  reasons: typeof REASONS;
  obstacles: Obstacles;
}

export const wordingEn: Wording = {
  language: "en",
  isReadable: () => true,
  stateNames: {},
  terms: {},
  callers: {},
  builtIns: {},
  promises: {},
  errors: {},
  explanations: {},
  reasons: REASONS,
  obstacles: OBSTACLES,
};

const mistake = (): string => "声明有误或抛出了异常，详情见“模型视角”";

export const wordingZh: Wording = {
  language: "zh",
  // An English sentence may quote a Chinese name.
  isReadable: (text) => /\p{Script=Han}/u.test(text) && !/[a-z]{2}[:.]? [!-~]/.test(text),
  stateNames: {
    queued: "排队",
    lookup: "查找动作",
    validate: "校验参数",
    policy: "检查权限",
    confirm: "等待批准",
    matching: "筛选行",
    fetching: "获取行",
    prompting: "询问用户",
    waiting: "等待答复",
    checkingEdit: "校验修改",
    closing: "关闭确认框",
    run: "执行",
    awaitingWrites: "等待写入",
    preparing: "准备",
    running: "执行中",
    stepping: "逐步执行",
    eachRow: "逐行执行",
    handingOff: "交给用户",
    polling: "轮询",
    awaitExpect: "核实结果",
    settling: "等待提交",
    watching: "观察页面",
    lastCheck: "最后检查",
    diff: "比较变化",
    comparing: "比较",
    awaitingOutcome: "等待结果",
    succeeded: "成功",
    failed: "失败",
  },
  terms: {
    read: "读取",
    write: "写入",
    danger: "危险",
    call: "函数调用",
    flow: "流程",
    click: "点击",
    fill: "填写",
    select: "选择",
    check: "勾选",
    press: "按键",
    hover: "悬停",
    submit: "提交",
    high: "高",
    auto: "自动推断",
    low: "低",
  },
  callers: confirmLabels.zh.callers,
  builtIns: {
    readPage: "读取页面。",
    openPage: "打开应用的一个页面。",
    showList: "在屏幕上显示经过筛选和排序的列表。",
    update: "修改此资源的记录。",
    create: "为此资源新建一条记录。",
    delete: "删除此资源的记录。",
  },
  promises: {
    openPage: "页面已打开并加载完毕",
    showList: "列表显示了所要求的筛选和排序",
    undo: "调用所做的更改已恢复原状",
    create: "新记录已存在",
    delete: "记录已不存在",
    update: "记录已是新的值",
    change: "调用改变了某些内容",
    other: "动作承诺的状态已出现",
  },
  errors: {
    LIMIT_EXCEEDED: "超出限制",
    CALL_ID_CONFLICT: "调用编号重复",
    ACTION_NOT_FOUND: "未找到",
    ACTION_UNAVAILABLE: "不可用",
    APPROVAL_STALE: "批准已失效",
    INVALID_PARAMS: "参数无效",
    PERMISSION_DENIED: "没有权限",
    CONFIRMATION_DECLINED: "用户已拒绝",
    CONFIRMATION_TIMEOUT: "无人应答",
    EXECUTION_FAILED: "执行失败",
    EXECUTION_TIMEOUT: "执行超时",
    FORM_INVALID: "表单未通过校验",
    STEP_FAILED: "有步骤失败",
    ROWS_FAILED: "部分记录失败",
    EXPECTATION_FAILED: "未能核实",
    OUTCOME_FAILED: "更改被拒绝",
    OUTCOME_UNKNOWN: "结果未知",
    CANCELLED: "已取消",
  },
  explanations: {
    LIMIT_EXCEEDED: "调用超出了执行器的某项限制。",
    CALL_ID_CONFLICT: "这个 callId 已用于另一个动作或另一组参数。",
    ACTION_NOT_FOUND: "页面上目前没有这个动作或这条记录。",
    ACTION_UNAVAILABLE: "调用时此动作不可用，或它的元素无法操作。",
    APPROVAL_STALE: "询问用户之后，相关内容已更改，因此没有执行。",
    INVALID_PARAMS: "参数没有通过校验。",
    PERMISSION_DENIED: "策略不允许此调用，或页面上没有可以询问用户的确认框。",
    CONFIRMATION_DECLINED: "用户拒绝了此调用。",
    CONFIRMATION_TIMEOUT: "时限内没有人回应确认框。",
    EXECUTION_FAILED: "动作在执行时出错。",
    EXECUTION_TIMEOUT: "动作没有在时限内结束，仍有可能生效。",
    FORM_INVALID: "表单没有接受所填的内容。",
    STEP_FAILED: "流程中有一步失败，之前的步骤没有撤销。",
    ROWS_FAILED: "并非每一行都执行成功。",
    EXPECTATION_FAILED: "没有看到判据成立。",
    OUTCOME_FAILED: "动作已执行，但它的更改被拒绝。",
    OUTCOME_UNKNOWN: "动作已执行，但它的更改没有得到确认，仍有可能生效。",
    CANCELLED: "调用已被取消。如果动作已经开始，它仍有可能生效。",
  },
  reasons: {
    unfinished: "上一次执行尚未结束，结果未知",
    reachesItself: "此流程的步骤会再次调用它自己",
    noReason: "应用没有说明原因",
    noRecord: "页面上没有可供它操作的记录",
    noneAvailable: (record, reason) => `没有可用的记录。例如记录“${record}”：${reason}`,
    mistake,
  },
  obstacles: {
    notRendered: (what) => `它的${what === "form" ? "表单" : "元素"}目前没有渲染`,
    noTarget: (target, element, isValid) =>
      `${element} 内的目标“${target}”${isValid ? "没有匹配到任何元素" : "不是有效的选择器"}`,
    mistake,
    detached: "已脱离页面",
    hidden: (by) => (by === undefined ? "已隐藏" : `被 ${by} 隐藏`),
    behindModal: (modal) => `被模态框 ${modal} 挡住`,
    inert: (inside) => (inside === undefined ? "不可交互" : `位于不可交互的 ${inside} 之内`),
    disabled: (by) => (by === undefined ? "已禁用" : `被 ${by} 禁用`),
    readOnly: "是只读的",
    inFrame: (frame, cause) => `位于 ${frame} 之内，而它${cause}`,
    takesNoText: "不接受文字输入",
    notCheckable: "不是复选框、开关或单选按钮",
    noOptions: "没有可选的选项",
    noForm: "不属于任何表单",
    submitDisabled: (button) => `用于提交表单的 ${button} 已禁用`,
  },
};

/** An identifier in the reader's words, or else as it is. A caller's name may be any text. */
export function wordFor(words: Words, identifier: string): string {
  return (Object.hasOwn(words, identifier) && words[identifier]) || identifier;
}
