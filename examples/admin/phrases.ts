import { explainWithReason, failures, type Problem } from "../chat/failures.ts";
import { statusNames } from "./statusNames.ts";
import { suggestions } from "./suggestions.ts";

const listOf = (requests: string[]): string => requests.map((it) => `- ${it}`).join("\n");

const en = {
  requests: {
    worth: /^what .* worth/i,
    mark: /^mark order (\d+) as (\w+)/i,
    ship: /^ship the (\d+) oldest/i,
    refund: /^refund order (\d+)/i,
    note: /^open order (\d+) and set its note to (.+)/i,
    undo: /^undo/i,
  },
  statuses: statusNames.en as Record<string, string>,
  unknown: `I am a scripted model, and know only requests like these:\n\n${listOf(suggestions.en)}`,
  worthHead: "| Status | Orders | Worth |",
  partial: "Not every order could be read.",
  marked: (id: string, status: string): string => `The server has saved order ${id} as ${status}.`,
  shipped: (count: number): string => `The server has saved ${count} orders as shipped.`,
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
    ship: /^将最早的\s*(\d+)\s*笔.*发货/,
    refund: /^为订单\s*(\d+)\s*退款/,
    note: /^打开订单\s*(\d+).*?把备注改为(.+)/,
    undo: /^撤销/,
  },
  statuses: statusNames.zh,
  unknown: `我是脚本模型，只认得下面这类请求：\n\n${listOf(suggestions.zh)}`,
  worthHead: "| 状态 | 订单数 | 总额 |",
  partial: "有些订单没能读取。",
  marked: (id, status) => `服务器已将订单 ${id} 保存为${status}。`,
  shipped: (count) => `服务器已将 ${count} 笔订单保存为已发货。`,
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
