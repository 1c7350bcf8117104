/** Requests that the scripted model understands. */
export const suggestions = [
  "What are the orders worth, by status?",
  "Mark order 9001 as shipped",
  "Ship the 20 oldest pending orders",
  "Undo that",
  "Refund order 7",
  "Open order 42 and set its note to Ring twice",
];
