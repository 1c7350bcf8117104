import type { LanguageModel, ProviderMetadata } from "ai";
import { STALL_TIMEOUT } from "../../machines/reply.js";
import { checkOptions } from "../core/spelling.js";
import { readBody } from "./body.js";
import { createIdClaims, renameRepeatedIds } from "./callIds.js";
import { checkModel } from "./checkModel.js";
import { type Fields, isObject } from "./fields.js";
import { rebuildHistory } from "./history.js";
import { createOnceLog, logOwnFault } from "./log.js";
import { readPageTools, restoreNames, sdkToolsOf } from "./pageTools.js";
import { readView } from "./pageView.js";
import { systemPrompt } from "./prompt.js";
import { fitToProvider } from "./providers.js";
import { Refusal } from "./refusal.js";
import { type ReplyEnd, streamReply } from "./reply.js";
import { respond } from "./respond.js";
import { dropStaleThinking, withDigest } from "./thinking.js";
import { todayIn } from "./today.js";
import { wellFormed } from "./wellFormed.js";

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
  /**
   * Your app's instructions, added after the built-in ones. A function is called for each allowed
   * request. Text that differs from one request to the next loses the provider's prompt cache.
   */
  system?: string | ((request: Request) => string | undefined | Promise<string | undefined>);
  /** The AI SDK's options for the provider. Each wins over the gateway's own, and `null` removes one. */
  providerOptions?: ProviderMetadata;
  /**
   * Called once for each request that went to the model, however it ended. The reply does not wait
   * for it, and what it throws is only logged.
   */
  onFinish?: (end: ReplyEnd & { request: Request }) => unknown;
  /** The largest request body. Default: 1,000,000. */
  maxBodyBytes?: number;
  /** How often a passing failure before any output is retried. Default: 2. */
  maxRetries?: number;
  /**
   * The longest silence from the provider, whose pings count as signs of life. Default: 240,000.
   * Pings alone keep a request open for 30 minutes, or for this long if that is more.
   */
  stallMs?: number;
}

const OPTIONS = [
  "model",
  "authorize",
  "system",
  "providerOptions",
  "onFinish",
  "maxBodyBytes",
  "maxRetries",
  "stallMs",
];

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
  checkGatewayOptions(options);
  const { model, authorize, providerOptions = {}, onFinish } = options;
  const { maxBodyBytes = 1_000_000, maxRetries = 2, stallMs = STALL_TIMEOUT } = options;
  const logOnce = createOnceLog();

  async function answer(request: Request): Promise<Response> {
    if (request.method !== "POST") {
      throw new Refusal(405, "The assistant takes POST requests only.", { allow: "POST" });
    }
    // From JavaScript, a truthy Response or string could be meant as a refusal.
    const verdict: unknown = await authorize(request);
    if (verdict !== true) throw new Refusal(403, "You are not allowed to use the assistant.");

    const instructions = await instructionsFor(request, options.system);
    // The tools are made well formed as they are read, since `toToolSet` needs that too.
    const { tools: sentTools, ...sent } = await readBody(request, maxBodyBytes);
    const [system, body] = wellFormed<[string, Fields]>([systemPrompt(instructions), sent]);

    const claim = createIdClaims();
    const conversation = rebuildHistory(body.messages, claim);
    const news = conversation.finishRequest(viewOf(body));
    const tools = readPageTools(sentTools, logOnce);
    const { messages, digest } = dropStaleThinking([system, sentTools], conversation.messages);
    const prompt = fitToProvider({
      model,
      system: { role: "system", content: system },
      messages,
      tools: sdkToolsOf(tools),
      providerOptions,
    });

    function onEnd(end: ReplyEnd): void {
      new Promise((resolve) => resolve(onFinish?.({ request, ...end }))).catch((cause: unknown) =>
        logOwnFault(new Error("onFinish failed", { cause }), prompt),
      );
    }

    return respond(request, stallMs, async function* (gone) {
      yield { type: "start" };
      if (news) yield { type: "data-page", data: news };
      const reply = streamReply(prompt, { stallMs, maxRetries, gone, onEnd });
      for await (const chunk of renameRepeatedIds(restoreNames(reply, tools), claim)) {
        yield withDigest(chunk, digest);
      }
    });
  }

  return (request) =>
    answer(request).catch((error: unknown) => {
      if (error instanceof Refusal) return error.toResponse();
      logOwnFault(error);
      return new Refusal(500, "The assistant's server had a fault. Try again.").toResponse();
    });
}

function checkGatewayOptions(options: GatewayOptions): void {
  checkOptions(options, OPTIONS);
  const { model, authorize, system, providerOptions = {}, onFinish } = options;
  if (!model) throw new TypeError("createGateway needs `model`, an AI SDK language model.");
  checkModel(model);
  if (typeof authorize !== "function") {
    throw new TypeError("createGateway needs `authorize`, a function that says who may use it.");
  }
  if (system && typeof system !== "string" && typeof system !== "function") {
    throw new TypeError("`system` must be text, or a function that gives the text for a request.");
  }
  if (onFinish !== undefined && typeof onFinish !== "function") {
    throw new TypeError("`onFinish` must be a function.");
  }
  if (!isObject(providerOptions) || !Object.values(providerOptions).every(isObject)) {
    throw new TypeError(
      "`providerOptions` must hold an object for each provider, such as { openai: { store: true } }.",
    );
  }
  for (const [name, least] of [
    ["maxBodyBytes", 1],
    ["maxRetries", 0],
    ["stallMs", 1],
  ] as const) {
    const { [name]: limit = least } = options;
    if (!Number.isInteger(limit) || limit < least || limit > MAX_LIMIT) {
      throw new RangeError(`\`${name}\` must be a whole number from ${least} to ${MAX_LIMIT}.`);
    }
  }
}

async function instructionsFor(
  request: Request,
  system: GatewayOptions["system"],
): Promise<string | undefined> {
  if (typeof system !== "function") return system;
  const text: unknown = await system(request);
  if (text === undefined || typeof text === "string") return text;
  throw new TypeError("The system function must return text or undefined.");
}

/** What the model is to know of the page. A client that sends messages alone gets nothing added. */
function viewOf({ page, timeZone }: Fields): Fields | undefined {
  if (page === undefined && timeZone === undefined) return undefined;
  return { ...(page !== undefined && readView(page)), today: todayIn(timeZone) };
}
