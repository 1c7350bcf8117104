import { createUIMessageStreamResponse, type LanguageModel, type UIMessageChunk } from "ai";
import { checkOptions } from "../core/spelling.js";
import { readBody } from "./body.js";
import { createIdClaims, renameRepeatedIds } from "./callIds.js";
import { checkModel } from "./checkModel.js";
import { rebuildHistory } from "./history.js";
import { createOnceLog, logFault } from "./log.js";
import { readPageTools, restoreNames, sdkToolsOf } from "./pageTools.js";
import { readView } from "./pageView.js";
import { systemPrompt } from "./prompt.js";
import { Refusal } from "./refusal.js";
import { streamReply } from "./reply.js";
import { dropStaleThinking, withDigest } from "./thinking.js";

/**
 * The options of `createGateway`. An unknown option throws.
 *
 * @example
 * const options: GatewayOptions = { model, authorize: isSignedIn, system: "The page is a shop." };
 */
export interface GatewayOptions {
  /** Any AI SDK language model. */
  model: LanguageModel;
  /** Whether this request may use the model. Only `true` allows it. Leave the body unread. */
  authorize: (request: Request) => boolean | Promise<boolean>;
  /** Your app's instructions, added after the built-in ones. */
  system?: string;
  /** The largest request body. Default: 1,000,000. */
  maxBodyBytes?: number;
  /** The longest wait for the model's first or next chunk. Default: 60,000. */
  stallMs?: number;
}

// Past this, setTimeout fires at once.
const MAX_LIMIT = 2 ** 31 - 1;

/**
 * Makes the server's half of the assistant: a handler that holds the model and streams its reply.
 * Tools run in the page, never here.
 *
 * @example
 * export const POST = createGateway({ model, authorize: (request) => isSignedIn(request) });
 */
export function createGateway(options: GatewayOptions): (request: Request) => Promise<Response> {
  checkOptions(options, ["model", "authorize", "system", "maxBodyBytes", "stallMs"]);
  const { model, authorize, maxBodyBytes = 1_000_000, stallMs = 60_000 } = options;
  if (!model) throw new TypeError("createGateway needs `model`, an AI SDK language model.");
  checkModel(model);
  if (typeof authorize !== "function") {
    throw new TypeError("createGateway needs `authorize`, a function that says who may use it.");
  }
  for (const [name, limit] of Object.entries({ maxBodyBytes, stallMs })) {
    if (!Number.isInteger(limit) || limit < 1 || limit > MAX_LIMIT) {
      throw new RangeError(`\`${name}\` must be a whole number from 1 to ${MAX_LIMIT}.`);
    }
  }
  const system = systemPrompt(options.system);
  const logOnce = createOnceLog();

  async function answer(request: Request): Promise<Response> {
    if (request.method !== "POST") {
      throw new Refusal(405, "The assistant takes POST requests only.", { allow: "POST" });
    }
    // From JavaScript, a truthy Response or string could be meant as a refusal.
    const verdict: unknown = await authorize(request);
    if (verdict !== true) throw new Refusal(403, "You are not allowed to use the assistant.");

    const body = await readBody(request, maxBodyBytes);
    const claim = createIdClaims();
    const view = body.page === undefined ? undefined : readView(body.page);
    const conversation = rebuildHistory(body.messages, claim);
    const news = conversation.finishRequest(view);
    const tools = readPageTools(body.tools, logOnce);
    const { messages, digest } = dropStaleThinking([system, body.tools], conversation.messages);
    const prompt = { model, system, messages, tools: sdkToolsOf(tools) };

    return respond(request, async function* (gone) {
      const reply = restoreNames(streamReply(prompt, stallMs, gone), tools);
      for await (const chunk of renameRepeatedIds(reply, claim)) {
        yield withDigest(chunk, digest);
        if (chunk.type === "start" && news) yield { type: "data-page", data: news };
      }
    });
  }

  return (request) =>
    answer(request).catch((error: unknown) => {
      if (error instanceof Refusal) return error.toResponse();
      logFault(error);
      return new Refusal(500, "The assistant's server had a fault. Try again.").toResponse();
    });
}

/** Servers report a disconnect by aborting the request's signal or by cancelling the response. */
function respond(
  request: Request,
  reply: (gone: AbortSignal) => AsyncGenerator<UIMessageChunk>,
): Response {
  const cancelled = new AbortController();
  const chunks = reply(AbortSignal.any([request.signal, cancelled.signal]));
  const stream = new ReadableStream<UIMessageChunk>({
    async pull(controller) {
      const next = await chunks.next();
      if (cancelled.signal.aborted) return;
      if (next.done) controller.close();
      else controller.enqueue(next.value);
    },
    // Names the request, which keeps it alive: Node's stops following its signal once collected.
    cancel: () => cancelled.abort(request.signal.reason),
  });
  return createUIMessageStreamResponse({ stream });
}
