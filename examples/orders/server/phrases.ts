const en = {
  asksRefund: /^\s*(please )?refund\b/i,
  help: "I am a scripted model, and know two requests: “Refund ORD-19998” and “What happened to ORD-19998?”",
  unusable: "The page could not use my request.",
  refunded: (id: string): string => `${id} is refunded.`,
  notRefunded: (id: string): string => `${id} has not been refunded.`,
  missing: (id: string): string => `There is no order ${id}.`,
  rejected: (id: string): string =>
    `The server did not accept the refund, so ${id} is not refunded. You can ask again.`,
  unknown: (id: string): string =>
    `The server has not answered, so ${id} may still be refunded. I will not send it again.`,
  declined: (id: string): string => `I did not refund ${id}.`,
  denied: "A viewer cannot refund orders.",
  already: (id: string): string => `I sent nothing. ${id} is already refunded.`,
  waiting: (id: string): string => `I sent nothing. A refund of ${id} is waiting for the server.`,
  unavailable:
    "I sent nothing. If a dialog is open or a refund is still waiting for the server, ask again afterwards.",
};

export type Phrases = typeof en;

const zh: Phrases = {
  asksRefund: /^\s*请?[为给].*退款。?\s*$/,
  help: "我是脚本模型，只认得两种请求：“为 ORD-19998 退款”和“ORD-19998 现在怎么样了？”",
  unusable: "页面无法处理我的请求。",
  refunded: (id) => `${id} 已退款。`,
  notRefunded: (id) => `${id} 尚未退款。`,
  missing: (id) => `没有订单 ${id}。`,
  rejected: (id) => `服务器没有接受退款，所以 ${id} 未退款。你可以再试一次。`,
  unknown: (id) => `服务器还没有答复，所以 ${id} 仍有可能退款。我不会重复发送。`,
  declined: (id) => `我没有为 ${id} 退款。`,
  denied: "访客不能退款。",
  already: (id) => `我没有发送请求。${id} 已经退过款了。`,
  waiting: (id) => `我没有发送请求。${id} 的退款正在等待服务器答复。`,
  unavailable: "我没有发送请求。如果有对话框开着，或退款还在等待服务器，请等结束后再试。",
};

export const phrases = { en, zh };
