/** Requests that the scripted model knows. A real model takes them too. */
export const suggestions = {
  en: [
    "Mark all open tasks as completed",
    "Add “Call the bank”, then complete all",
    "Rename “Buy oat milk” to “Buy soy milk”",
    "Delete “Water the plants”",
    "Show only open tasks",
    "What is still open?",
    "Where do I delete “Book the dentist”?",
  ],
  zh: [
    "把所有未完成待办都标记为已完成",
    "添加“给银行打电话”，然后全部完成",
    "把“买燕麦奶”改为“买豆浆”",
    "删除“给植物浇水”",
    "只显示未完成的待办",
    "还有哪些待办没完成？",
    "在哪里删除“预约牙医”？",
  ],
};
