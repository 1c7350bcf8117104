import { language } from "../../language.ts";
import type { Order } from "../contract.ts";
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
    customer_id: "Customer",
    status: "Status",
    total: "Total",
    note: "Note",
    name: "Name",
    email: "Email",
    city: "City",
    code: "Manager's code",
  },
  statuses: statusNames.en,
  order: ({ id, customer }: Partial<Order>): string => `Order ${id}, ${customer}`,
  refund: "Refund",
  refundOrder: (id: string | number): string => `Refund order ${id}`,
  codeHint: (code: string): string => `In this example it is ${code}.`,
  cancel: "Cancel",
  unsaved: "Leave this page? Your unsaved changes will be lost.",

  // The agent reads these, and the chat and the prompt show them to the person.
  tools: {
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
    customer_id: "客户",
    status: "状态",
    total: "总额",
    note: "备注",
    name: "姓名",
    email: "电子邮件",
    city: "城市",
    code: "经理授权码",
  },
  statuses: statusNames.zh,
  order: ({ id, customer }) => `订单 ${id}，${customer}`,
  refund: "退款",
  refundOrder: (id) => `为订单 ${id} 退款`,
  codeHint: (code) => `本示例中是 ${code}。`,
  cancel: "取消",
  unsaved: "要离开此页吗？未保存的更改将会丢失。",

  tools: {
    refund: "为一笔订单全额退款。由用户输入经理授权码。",
    refundSummary: (id, code) => `为订单 ${id} 退款。本示例中的授权码是 ${code}。`,
    edit: "编辑并保存当前打开的订单。",
  },
};

export const copy = { en, zh }[language];
