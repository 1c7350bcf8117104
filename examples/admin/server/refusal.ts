const en = {
  foreign: "Only the admin's own page may call this API",
  malformed: "The request is malformed",
  noRoute: "The API has no such address",
  missing: "There is no such record",
  rejected: "The server rejected the change",
  invalid: "Some values are not valid",
  required: "This needs a value",
  refunded: "A refunded order cannot be changed",
  status: "There is no such status",
  needsCode: "A refund needs a manager's code",
  delivered: "A delivered order cannot be cancelled",
  total: "The total must be more than 0",
  note: "A note has at most 200 characters",
  wrongCode: "The manager's code is wrong",
  refundedAlready: "The order is already refunded",
  email: "This is not an email address",
  emailTaken: "Another customer has this email address",
  hasOrders: "A customer who has orders cannot be deleted",
};

const zh: typeof en = {
  foreign: "只有后台自己的页面可以调用此 API",
  malformed: "请求格式有误",
  noRoute: "API 没有这个地址",
  missing: "没有这条记录",
  rejected: "服务器拒绝了这项更改",
  invalid: "有些值无效",
  required: "必须填写",
  refunded: "已退款的订单不能修改",
  status: "没有这种状态",
  needsCode: "退款需要经理授权码",
  delivered: "已送达的订单不能取消",
  total: "总额必须大于 0",
  note: "备注最多 200 个字符",
  wrongCode: "经理授权码不正确",
  refundedAlready: "该订单已经退款",
  email: "这不是电子邮件地址",
  emailTaken: "已有客户使用这个电子邮件地址",
  hasOrders: "有订单的客户不能删除",
};

export type Reason = keyof typeof en;

/** A request that the API turns down. */
export class Refusal extends Error {
  readonly #status: number;
  readonly #reason: Reason;
  readonly #fields: Record<string, Reason>;

  constructor(status: number, reason: Reason, fields: Record<string, Reason> = {}) {
    super(en[reason]);
    this.#status = status;
    this.#reason = reason;
    this.#fields = fields;
  }

  /** react-admin shows `message` as a notification, and each of `errors` below its field. */
  toResponse(language: string | null): Response {
    const words = language?.startsWith("zh") ? zh : en;
    const errors = Object.entries(this.#fields).map(([field, it]) => [field, words[it]] as const);
    const byField = errors.length > 0 && { errors: Object.fromEntries(errors) };
    return Response.json({ message: words[this.#reason], ...byField }, { status: this.#status });
  }
}
