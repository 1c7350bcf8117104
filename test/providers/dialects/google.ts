import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { type Dialect, finishReason, type Item, parsed } from "./dialect.ts";

export const SIGNATURE = "c2lnbmVkIGJ5IEdlbWluaQ==";

function itemOf(role, { text, thought, functionCall, functionResponse }): Item {
  if (functionCall) {
    const { name, id = name, args } = functionCall;
    return { kind: "call", id, name, input: args };
  }
  if (functionResponse) {
    const { name, id = name, response } = functionResponse;
    const { content = response } = response;
    return {
      kind: "result",
      id,
      text: typeof content === "string" ? content : JSON.stringify(content),
    };
  }
  return thought
    ? { kind: "thinking" }
    : { kind: "text", role: role === "user" ? role : "assistant", text };
}

export const google: Dialect = {
  name: "google",
  model: (settings) => createGoogleGenerativeAI(settings)("gemini-3-pro-preview"),
  read: ({ systemInstruction, tools = [], contents }) => ({
    system: systemInstruction?.parts.map(({ text }) => text).join("") ?? "",
    tools: tools
      .flatMap(({ functionDeclarations }) => functionDeclarations)
      .map(({ name, description, parameters, parametersJsonSchema }) => ({
        name,
        description,
        schema: parameters ?? parametersJsonSchema,
      })),
    messages: contents,
    items: contents.flatMap(({ role, parts }) => parts.map((part) => itemOf(role, part))),
  }),

  // Gemini signs the first call of each reply. The adapter's stand-in for a lost signature is refused here.
  faultIn({ messages }) {
    const firstCalls = messages.flatMap(
      ({ parts }) => parts.find((part) => part.functionCall) ?? [],
    );
    const unsigned = firstCalls.find(({ thoughtSignature }) => thoughtSignature !== SIGNATURE);
    return (
      unsigned && `The call of ${unsigned.functionCall.name} is missing its thought_signature.`
    );
  },

  write(reply) {
    const { thinking, text, calls } = reply;
    const parts = [
      ...(thinking ? [{ text: thinking, thought: true }] : []),
      ...(text ? [{ text }] : []),
      // Gemini sends a call whole, so arguments that were cut off arrive as none.
      ...calls.map(({ id, name, json }, index) => ({
        functionCall: { id, name, args: typeof parsed(json) === "string" ? {} : parsed(json) },
        thoughtSignature: index === 0 ? SIGNATURE : undefined,
      })),
    ];
    const reason = finishReason(reply, {
      text: "STOP",
      calls: "STOP",
      length: "MAX_TOKENS",
      filtered: "SAFETY",
      refusal: "PROHIBITED_CONTENT",
    });
    return {
      content: parts.map((part) => ({
        candidates: [{ content: { role: "model", parts: [part] } }],
      })),
      end: [
        {
          candidates: [{ finishReason: reason }],
          usageMetadata: { promptTokenCount: 1, candidatesTokenCount: 1 },
        },
      ],
    };
  },

  errorBody: (code, message) => ({
    error: { code, message, status: code < 500 ? "INVALID_ARGUMENT" : "INTERNAL" },
  }),
  overflow:
    "The input token count (1100000) exceeds the maximum number of tokens allowed (1048576).",
};
