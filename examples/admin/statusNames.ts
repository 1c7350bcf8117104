/** What the page and the scripted model call the server's statuses. */
export const statusNames = {
  en: {
    pending: "pending",
    shipped: "shipped",
    delivered: "delivered",
    cancelled: "cancelled",
    refunded: "refunded",
  },
  zh: {
    pending: "待处理",
    shipped: "已发货",
    delivered: "已送达",
    cancelled: "已取消",
    refunded: "已退款",
  },
};
