import { language } from "../../language.ts";

type Card = [name: string, hint: string];

const en = {
  title: "Every way a call can end",
  beforeBalance: "Each button makes a real call on a savings account that holds ",
  afterBalance: ". Watch it in the chart.",
  terms: "I accept the bank’s terms",
  fields: { amount: "Amount", code: "One-time code" },
  cards: {
    success: ["Success", "Straight through, verified at React's commit."],
    slow: ["Slow success", "The handler returns at once. The money lands later."],
    invalid: ["Invalid arguments", "The amount is “plenty”."],
    denied: ["Denied", "The policy refuses $5,000."],
    declined: ["Declined", "Press Decline in the prompt."],
    unanswered: ["Confirmation time-out", "Leave the prompt alone for ten seconds."],
    hung: ["Hung run", "The handler outlasts its three seconds."],
    unmet: ["Failed expectation", "The handler returns without doing anything."],
    stale: ["Stale approval", "The balance changes under the prompt. Press Approve."],
    cancelled: ["Cancelled", "A stop comes one second into the run."],
    confirmed: ["Confirmed outcome", "The bank accepts. Undo it under Recent actions."],
    rejected: ["Rejected outcome", "The balance grows, and then the bank says no."],
    late: ["Late result", "The bank answers after the call has given up."],
    asked: ["Asked for a code", "Type any four digits. The caller never sees them."],
    handoff: ["Handoff", "Only you may tick the box at the top of the page."],
  } satisfies Record<string, Card>,

  // What the prompt shows.
  tools: {
    card: "Pay in by card. The page shows it at once, and the bank answers later.",
    withdraw: "Take money out, with a one-time code.",
    fourDigits: "Enter four digits",
    withdrawAll: (balance: number): string => `Withdraw all $${balance}`,
    tickBox: "Tick the box to accept the bank's terms",
  },
};

const zh: typeof en = {
  title: "一次调用的每一种结局",
  beforeBalance: "每个按钮都会对一个储蓄账户发起真实调用，余额为 ",
  afterBalance: "。可以在状态图中观察。",
  terms: "我接受银行的条款",
  fields: { amount: "金额", code: "一次性验证码" },
  cards: {
    success: ["成功", "一路通过，在 React 提交时得到核实。"],
    slow: ["缓慢成功", "处理函数立即返回，钱稍后才到账。"],
    invalid: ["参数无效", "金额是“plenty”。"],
    denied: ["没有权限", "策略不允许 $5,000。"],
    declined: ["被拒绝", "请在提示框中点“拒绝”。"],
    unanswered: ["确认超时", "十秒内不要理会提示框。"],
    hung: ["执行卡住", "处理函数超过了三秒的时限。"],
    unmet: ["判据未成立", "处理函数返回了，但什么也没做。"],
    stale: ["批准已失效", "提示框打开时余额变了。请点“批准”。"],
    cancelled: ["已取消", "执行一秒后收到停止信号。"],
    confirmed: ["结果已确认", "银行接受了。可以在“最近操作”中撤销。"],
    rejected: ["结果被拒绝", "余额先增加，随后银行拒绝。"],
    late: ["迟到的结果", "调用放弃等待之后，银行才答复。"],
    asked: ["索要验证码", "输入任意四位数字。调用方看不到它们。"],
    handoff: ["交给你来做", "只有你能勾选页面顶部的方框。"],
  },

  tools: {
    card: "用银行卡存款。页面立即显示，银行稍后答复。",
    withdraw: "凭一次性验证码取款。",
    fourDigits: "请输入四位数字",
    withdrawAll: (balance) => `取出全部 $${balance}`,
    tickBox: "请勾选方框，接受银行的条款",
  },
};

export const copy = { en, zh }[language];
