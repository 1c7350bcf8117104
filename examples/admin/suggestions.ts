/** Requests that the scripted model understands. */
export const suggestions = {
  en: [
    "What are the orders worth, by status?",
    "Mark order 9001 as shipped",
    "Ship the 20 oldest pending orders",
    "Undo that",
    "Refund order 7",
    "Open order 42 and set its note to Ring twice",
  ],
  zh: [
    "各状态的订单总额是多少？",
    "把订单 9001 标为已发货",
    "将最早的 20 笔待处理订单发货",
    "撤销刚才的操作",
    "为订单 7 退款",
    "打开订单 42，把备注改为按两次门铃",
  ],
};
