import type { JSONValue, ModelMessage, ToolResultPart } from "ai";
import { pageBlock } from "../instructions.js";
import { type Fields, isObject } from "./fields.js";
import { changesBetween, withChanges } from "./pageView.js";
import { NO_MESSAGE, NO_REPLY } from "./prompt.js";
import { malformed } from "./refusal.js";

/**
 * What one request told the model about the page. It is sent to the browser as a `data-page` part
 * and comes back with the messages, so that the gateway can repeat the request and keep no state.
 */
export interface PageNews {
  version: 1;
  overview?: Fields;
  changes?: Fields;
}

/**
 * The model's messages. Once a request has sent them they never change, and more are only added.
 * Whatever order they arrive in, they start with the user, and a reply stands between any two
 * messages that are not replies. The strictest models take no other order.
 */
export class Conversation {
  readonly messages: ModelMessage[] = [];
  /** How many of the messages an earlier request has sent. */
  #sent = 0;
  /** The page, as far as the model has been told. */
  #view: Fields | undefined;
  #hasUserText = false;

  addUserText(text: string): void {
    const last = this.messages.at(-1);
    this.#hasUserText = true;
    // Neither a result nor a message that was sent can take the text.
    if (last && (last.role === "tool" || this.#sent === this.messages.length)) {
      this.messages.push({ role: "assistant", content: NO_REPLY });
    } else if (last?.role === "user") {
      last.content = `${last.content as string}\n\n${text}`;
      return;
    }
    this.messages.push({ role: "user", content: text });
  }

  /** Comes before each of the assistant's messages, which may answer nothing, as a greeting does. */
  startTurn(): void {
    const last = this.messages.at(-1);
    if (!last || last.role === "assistant")
      this.messages.push({ role: "user", content: NO_MESSAGE });
  }

  addReplies(replies: ModelMessage[]): void {
    for (const reply of replies) this.messages.push(reply);
  }

  /** Repeats what an earlier request added at this point. */
  replayRequest(news: unknown): void {
    this.#dropBrokenReply();
    if (!isObject(news) || news.version !== 1) return;
    if (isObject(news.overview)) this.#tell({ overview: news.overview });
    // Changes mean nothing once their overview has been left out to shorten the conversation.
    else if (this.#view) this.#tell(isObject(news.changes) ? { changes: news.changes } : {});
  }

  /** Completes the messages for this request, and gives what it added about the page. */
  finishRequest(view: Fields | undefined): PageNews | undefined {
    this.#dropBrokenReply();
    if (!this.#hasUserText) throw malformed("messages must hold some text from the user");
    if (!view) return undefined;
    const changes = this.#view && changesBetween(this.#view, view);
    const news = changes ? Object.keys(changes).length > 0 && { changes } : { overview: view };
    this.#tell(news || {});
    return { version: 1, ...news };
  }

  /** A retry ends in the reply that broke off, which providers would continue or reject. */
  #dropBrokenReply(): void {
    while (this.messages.at(-1)?.role === "assistant") this.messages.pop();
  }

  #tell({ overview, changes }: Omit<PageNews, "version">): void {
    if (overview) {
      this.#append("page_data", overview);
      this.#view = overview;
    } else if (changes) {
      this.#append("page_changes", changes);
      this.#view = withChanges(this.#view ?? {}, changes);
    }
    this.#sent = this.messages.length;
  }

  #append(name: string, data: Fields): void {
    const unsent = this.messages.slice(this.#sent);
    const carrier = this.#view ? unsent.at(-1) : unsent.findLast(({ role }) => role === "user");
    if (carrier?.role === "tool") {
      // Inside the last result, because some providers refuse a user message straight after one.
      const result = carrier.content.at(-1) as ToolResultPart;
      result.output = withData(result.output, name, data);
    } else if (carrier) {
      carrier.content = `${carrier.content as string}\n\n${pageBlock(name, data)}`;
    } else {
      this.addUserText(pageBlock(name, data));
    }
  }
}

function withData(
  output: ToolResultPart["output"],
  name: string,
  data: Fields,
): ToolResultPart["output"] {
  if (output.type === "error-text") {
    return { ...output, value: `${output.value}\n\n${pageBlock(name, data)}` };
  }
  const { value } = output as { value: unknown };
  const result = isObject(value) ? value : { result: value };
  return { type: "json", value: { ...result, [name]: data } as JSONValue };
}
