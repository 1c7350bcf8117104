/** Requests that the scripted model understands. */
export const suggestions = {
  en: [
    "What are the orders worth, by status?",
    "Which month was best?",
    "Who are the top three customers?",
    "Mark order 9001 as shipped",
    "Mark the first three on my screen as delivered",
    "Ship the 20 oldest pending orders",
    "Undo that",
    "Refund order 7",
    "Open order 42 and set its note to Ring twice",
    "Show me this customer's shipped orders",
  ],
  zh: [
    "各状态的订单总额是多少？",
    "哪个月的销售额最高？",
    "消费最多的三位客户是谁？",
    "把订单 9001 标为已发货",
    "把屏幕上的前三笔标为已送达",
    "将最早的 20 笔待处理订单发货",
    "撤销刚才的操作",
    "为订单 7 退款",
    "打开订单 42，把备注改为按两次门铃",
    "显示这位客户已发货的订单",
  ],
};
