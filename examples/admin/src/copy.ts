import { language } from "../../language.ts";
import { statusNames } from "../statusNames.ts";

const en = {
  title: "Shop admin",
  scriptedModel: "Scripted model",
  server: "Server",
  modes: { accepts: "Server accepts", rejects: "Server rejects", stalls: "Server stalls" },
  fields: {
    id: "Id",
    date: "Date",
    customer: "Customer",
    status: "Status",
    total: "Total",
    note: "Note",
    name: "Name",
    email: "Email",
    city: "City",
    code: "Manager's code",
  },
  statuses: statusNames.en,
  order: (id: unknown, customer: unknown): string => `Order ${String(id)}, ${String(customer)}`,
  refund: "Refund",
  refundOrder: (id: string | number): string => `Refund order ${id}`,
  codeHint: (code: string): string => `In this example it is ${code}.`,
  cancel: "Cancel",
  unsaved: "Leave this page? Your unsaved changes will be lost.",
  refusals: {
    rejected: "The server rejected the change",
    refunded: "A refunded order cannot be changed",
    needsCode: "A refund needs a manager's code",
    delivered: "A delivered order cannot be cancelled",
    total: "The total must be more than 0",
    note: "A note has at most 200 characters",
    wrongCode: "The manager's code is wrong",
    refundedAlready: "The order is already refunded",
    missing: "There is no such order",
  },

  // The agent reads these, and the chat and the prompt show them to the person.
  tools: {
    update: "Change an order's status or note.",
    updateMany: "Change several orders at once.",
    updateSummary: (status: string | undefined, note: string | undefined): string =>
      `Set ${[status && `the status to ${status}`, note !== undefined && `the note to “${note}”`].filter(Boolean).join(" and ") || "nothing"}`,
    refund: "Refund an order in full. The person enters a manager's code.",
    refundSummary: (id: string, code: string): string =>
      `Refund order ${id}. In this example the code is ${code}.`,
    edit: "Edit and save the order that is open.",
  },
};

const zh: typeof en = {
  title: "商店后台",
  scriptedModel: "脚本模型",
  server: "服务器",
  modes: { accepts: "服务器：接受", rejects: "服务器：拒绝", stalls: "服务器：卡住" },
  fields: {
    id: "编号",
    date: "日期",
    customer: "客户",
    status: "状态",
    total: "总额",
    note: "备注",
    name: "姓名",
    email: "电子邮件",
    city: "城市",
    code: "经理授权码",
  },
  statuses: statusNames.zh,
  order: (id, customer) => `订单 ${String(id)}，${String(customer)}`,
  refund: "退款",
  refundOrder: (id) => `为订单 ${id} 退款`,
  codeHint: (code) => `本示例中是 ${code}。`,
  cancel: "取消",
  unsaved: "要离开此页吗？未保存的更改将会丢失。",
  refusals: {
    rejected: "服务器拒绝了这项更改",
    refunded: "已退款的订单不能修改",
    needsCode: "退款需要经理授权码",
    delivered: "已送达的订单不能取消",
    total: "总额必须大于 0",
    note: "备注最多 200 个字符",
    wrongCode: "经理授权码不正确",
    refundedAlready: "该订单已经退款",
    missing: "没有这笔订单",
  },

  tools: {
    update: "修改一笔订单的状态或备注。",
    updateMany: "一次修改多笔订单。",
    updateSummary: (status, note) =>
      [status && `把状态设为${status}`, note !== undefined && `把备注设为“${note}”`]
        .filter(Boolean)
        .join("，") || "不做任何修改",
    refund: "为一笔订单全额退款。由用户输入经理授权码。",
    refundSummary: (id, code) => `为订单 ${id} 退款。本示例中的授权码是 ${code}。`,
    edit: "编辑并保存当前打开的订单。",
  },
};

export const copy = { en, zh }[language];
