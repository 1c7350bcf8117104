import { OPS } from "../query/query.js";

const text = { type: "string" };
const number = { type: "number" };
const choices = { type: "array", items: { anyOf: [text, number] } };

/** The schema of a filter, in `read_page` and in a `many` action. */
export const WHERE = {
  type: "array",
  items: {
    type: "object",
    properties: {
      field: text,
      op: { ...text, enum: [...OPS] },
      value: { anyOf: [text, number, { type: "boolean" }, choices] },
    },
    required: ["field", "op", "value"],
  },
};
