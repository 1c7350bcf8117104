import { explainWithReason, failures, type Problem } from "../../chat/failures.ts";
import { statusNames } from "../statusNames.ts";
import { suggestions } from "../suggestions.ts";

const listOf = (requests: string[]): string => requests.map((it) => `- ${it}`).join("\n");

const en = {
  requests: {
    worth: /^what .* worth/i,
    mark: /^mark order (\d+) as (\w+)/i,
    bestMonth: /^which month/i,
    topCustomers: /top three customers/i,
    markOnScreen: /^mark the first three on my screen as (\w+)/i,
    ofCustomer: /^show me this customer['’]s (\w+) orders/i,
    ship: /^ship the (\d+) oldest/i,
    refund: /^refund order (\d+)/i,
    note: /^open order (\d+) and set its note to (.+)/i,
    undo: /^undo/i,
  },
  statuses: statusNames.en as Record<string, string>,
  unknown: `I am a scripted model, and know only requests like these:\n\n${listOf(suggestions.en)}`,
  groups: { status: "Status", month: "Month", customer: "Customer" },
  worthHead: (group: string): string => `| ${group} | Orders | Worth |`,
  partial: "Not every order could be read.",
  marked: (id: string, status: string): string => `The server has saved order ${id} as ${status}.`,
  markedMany: (count: number, status: string): string =>
    `The server has saved ${count} orders as ${status}.`,
  noOrders: "I found no such orders. If you mean those on your screen, open the list of orders.",
  noCustomer: "Please open one customer's page, and ask again.",
  shown: (name: string, status: string): string =>
    `The list shows the ${status} orders of ${name}.`,
  refunded: (id: string): string => `Order ${id} is refunded.`,
  noted: "The server has saved the note.",
  done: "Done.",
  undone: "That is undone.",
  nothingToUndo: "There is nothing to undo.",
  cannotUndo: "I cannot undo the latest change, so I have left everything as it is.",
  tooLateToUndo: "That can no longer be undone here. Please open the order and change it by hand.",
  someSaved: (saved: number, total: number, id: string): string =>
    `The server has saved ${saved} of ${total} orders. Order ${id} is the first of the others. `,
  failed: failures.en.failed,
  explain: (problem: Problem): string => explainWithReason(problem),
};

export type Phrases = typeof en;

const zh: Phrases = {
  requests: {
    worth: /总额是多少/,
    mark: /^把订单\s*(\d+)\s*标为(\p{L}+)/u,
    bestMonth: /^哪个月/,
    topCustomers: /最多的三位客户/,
    markOnScreen: /^把屏幕上的前三笔标为(\p{L}+)/u,
    ofCustomer: /^显示这位客户(\p{L}+)的订单/u,
    ship: /^将最早的\s*(\d+)\s*笔.*发货/,
    refund: /^为订单\s*(\d+)\s*退款/,
    note: /^打开订单\s*(\d+).*?把备注改为(.+)/,
    undo: /^撤销/,
  },
  statuses: statusNames.zh,
  unknown: `我是脚本模型，只认得下面这类请求：\n\n${listOf(suggestions.zh)}`,
  groups: { status: "状态", month: "月份", customer: "客户" },
  worthHead: (group) => `| ${group} | 订单数 | 总额 |`,
  partial: "有些订单没能读取。",
  marked: (id, status) => `服务器已将订单 ${id} 保存为${status}。`,
  markedMany: (count, status) => `服务器已将 ${count} 笔订单保存为${status}。`,
  noOrders: "没有找到这样的订单。如果你指的是屏幕上的订单，请先打开订单列表。",
  noCustomer: "请先打开一位客户的页面，再问一次。",
  shown: (name, status) => `列表已显示 ${name} ${status}的订单。`,
  refunded: (id) => `订单 ${id} 已退款。`,
  noted: "服务器已保存备注。",
  done: "已完成。",
  undone: "已撤销。",
  nothingToUndo: "没有可撤销的操作。",
  cannotUndo: "最近的更改无法撤销，所以我没有做任何改动。",
  tooLateToUndo: "这里已经无法撤销。请打开订单，手动修改。",
  someSaved: (saved, total, id) =>
    `${total} 笔订单中，服务器保存了 ${saved} 笔。未保存的第一笔是订单 ${id}。`,
  failed: failures.zh.failed,
  explain: (problem: Problem) => explainWithReason(problem, "zh"),
};

export const phrases = { en, zh };
