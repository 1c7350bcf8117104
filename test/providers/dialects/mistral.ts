import { createMistral } from "@ai-sdk/mistral";
import { compatible } from "./compatible.ts";
import type { Dialect, Sent } from "./dialect.ts";

export function mistralIdFault({ items }: Sent): string | undefined {
  const call = items.find((item) => item.kind === "call" && !/^[a-zA-Z0-9]{9}$/.test(item.id));
  return call && `Tool call id was ${call.id} but must be a-z, A-Z, 0-9, with a length of 9.`;
}

const MAY_FOLLOW = {
  user: ["assistant"],
  assistant: ["user", "tool"],
  tool: ["assistant", "tool"],
};

/** Chat Completions, with the rules of the older models, which do not think. */
export const mistral: Dialect = {
  ...compatible,
  name: "mistral",
  model: (settings) => createMistral(settings)("mistral-large-2411"),
  faultIn(sent) {
    const roles = sent.messages.map(({ role }) => role);
    const at = roles.findIndex((role, i) => i > 0 && !MAY_FOLLOW[roles[i - 1]].includes(role));
    return at < 0
      ? mistralIdFault(sent)
      : `Unexpected role '${roles[at]}' after role '${roles[at - 1]}'`;
  },
  callId: (count) => `call${String(count).padStart(5, "0")}`,
  errorBody: (_, message) => ({
    object: "error",
    message,
    type: "invalid_request_error",
    param: null,
    code: null,
  }),
  overflow: "Prompt contains 140000 tokens, too large for model with 131072 maximum context length",
};
