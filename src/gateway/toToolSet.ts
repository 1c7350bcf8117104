import type { ToolSet } from "ai";
import { refuseExtraOptions } from "../core/spelling.js";
import { log } from "./log.js";
import { inputForPage, readPageTools, sdkToolsOf } from "./pageTools.js";

/**
 * Turns the `tools` of a request's body into AI SDK tools. They have no `execute`, so each call
 * goes back to the page. Their schemas are translated into a form that every provider accepts, and
 * a tool that has no such form is logged and left out. Throws, naming the fault, unless `tools` is
 * absent or a list of at most 128 like those of `executor.tools()`.
 *
 * Unlike with the gateway, your history holds the app's name for a param where the model sent an
 * alias. `ignoreIncompleteToolCalls` hides a call that has no result, so the model may repeat one
 * that ran.
 *
 * @example
 * async function readChat(request: Request) {
 *   // Metadata under this key can turn a user's text or a tool's result into a system message.
 *   const body = JSON.parse(await request.text(), (key, value) =>
 *     key === "openaiCompatible" ? undefined : value,
 *   );
 *   const messages = await validateUIMessages({ messages: body.messages });
 *   for (const { role, parts } of messages) {
 *     if (role === "system") throw new Error("A system message");
 *     for (const part of parts) {
 *       // The server would download its URL.
 *       if (part.type === "file") throw new Error("A file");
 *       // Providers reject a history that holds cut-off arguments.
 *       if (part.type === "dynamic-tool" && typeof part.input === "string") part.input = {};
 *     }
 *   }
 *   return {
 *     messages: await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true }),
 *     pageTools: toToolSet(body.tools),
 *   };
 * }
 *
 * export async function POST(request: Request) {
 *   if (!(await getSession(request))) return new Response("Sign in first.", { status: 403 });
 *   const chat = await readChat(request).catch(() => undefined);
 *   if (!chat) return new Response("The request is malformed.", { status: 400 });
 *
 *   return streamText({
 *     model,
 *     system,
 *     messages: chat.messages,
 *     // Yours come last, so that the browser cannot replace one.
 *     tools: { ...chat.pageTools, ...serverTools },
 *     abortSignal: request.signal,
 *     // By default the SDK logs the whole error, which holds the conversation and any secret in it.
 *     onError: () => console.error("The model request failed."),
 *   }).toUIMessageStreamResponse();
 * }
 */
export function toToolSet(tools?: unknown, ...extra: never[]): ToolSet {
  refuseExtraOptions("toToolSet", extra);
  return sdkToolsOf(readPageTools(tools, log), (sent, tool) => inputForPage(sent, tool).input);
}
