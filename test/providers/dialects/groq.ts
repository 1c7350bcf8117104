import { createGroq } from "@ai-sdk/groq";
import { compatible } from "./compatible.ts";
import type { Dialect } from "./dialect.ts";

const overflow = "Please reduce the length of the messages or completion.";

/** Chat Completions, with Groq's own places for reasoning, usage and an error's code. */
export const groq: Dialect = {
  ...compatible,
  name: "groq",
  model: (settings) => createGroq(settings)("openai/gpt-oss-120b"),
  write(reply, sent) {
    const { content, end } = compatible.write({ ...reply, thinking: undefined }, sent);
    const thought = { choices: [{ index: 0, delta: { reasoning: reply.thinking } }] };
    return {
      content: [thought, ...content],
      end: end.map(({ usage, ...chunk }) => ({ ...chunk, x_groq: { usage } })),
    };
  },
  errorBody: (_, message) => ({
    error: {
      message,
      type: "invalid_request_error",
      code: message === overflow ? "context_length_exceeded" : undefined,
    },
  }),
  overflow,
};
