import { getToolName, isToolUIPart, type UIMessage } from "ai";
import {
  type AnyAction,
  type Args,
  type Host,
  isObject,
  schemaOfParams,
  simpleParams,
} from "../../core/host.js";
import { type ActionInfo, createExecutor, type Receipt, type Tool } from "../../core/index.js";
import { partsOfTurn, receiptOf } from "../turn.js";
import { createRank, type Match, type Rank } from "./rank.js";

export const FIND_ACTIONS = "find_actions";

// The most that OpenAI takes, and so the most that the gateway does.
const MAX_TOOLS = 128;
const MAX_FOUND = 10;

/** The tools of one request. */
export interface Choice {
  tools: Tool[];
  /** The actions behind them. */
  loaded: ActionInfo[];
  /** The ids of the actions that had no room. */
  omitted: string[];
}

/**
 * Chooses the actions that a chat's requests offer, and answers the model's search for the others.
 * A change of tools empties the provider's prompt cache, so an action stays until its place is needed.
 */
export class Toolbox {
  readonly declaration = {
    id: FIND_ACTIONS,
    desc: "Find more of the page's tools. Those that are found can be called in your next reply. Search before you say that the page cannot do something.",
    kind: "read",
    params: simpleParams(
      {
        query: {
          type: "string",
          description: "Names from omittedTools, or a few words in the language of the other tools",
        },
      },
      ["query"],
    ),
    run: ({ query }: Args) => this.#find(query as string),
  } satisfies AnyAction;

  readonly #host: Host;
  #ranker: Rank | undefined;
  /** The ids that the last request offered, with the first to give way at the end. */
  #loaded: string[] = [];
  #wasAvailable: Set<string> | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** The name of the search tool. An action of the app's own may have its usual one. */
  get searchName(): string {
    let name = FIND_ACTIONS;
    while (this.#host.page.registry.get(name)) name += "_";
    return name;
  }

  choose(messages: readonly UIMessage[], maxTools: number): Choice {
    // By name, so that the order of mounting does not spoil the cache either.
    const actions = this.#host.actions().sort((a, b) => (a.id < b.id ? -1 : 1));
    const tools = this.#host.tools(actions, true);
    const builtIn = tools.length - actions.length;
    const places = Math.max(0, Math.min(maxTools, MAX_TOOLS) - builtIn);
    const canSearch = actions.length > places && places > 1;

    const ids = actions.length > places ? this.#byNeed(actions, messages) : actions.map(idOf);
    this.#loaded = ids.slice(0, canSearch ? places - 1 : places);
    this.#wasAvailable = new Set(actions.filter(({ available }) => available).map(idOf));

    const omitted = new Set(ids.slice(this.#loaded.length));
    return {
      tools: [
        ...tools.filter(({ name }) => !omitted.has(name)),
        ...(canSearch ? [this.#searchTool()] : []),
      ],
      loaded: actions.filter(({ id }) => !omitted.has(id)),
      omitted: [...omitted].sort(),
    };
  }

  /** An executor of its own gives the search a receipt, and keeps it from the app's policy and WebMCP. */
  async search(input: unknown): Promise<Receipt> {
    const executor = createExecutor({ onError: this.#host.report });
    executor.register(this.declaration);
    return executor.call(FIND_ACTIONS, input);
  }

  #searchTool(): Tool {
    const { desc: description, params } = this.declaration;
    return { name: this.searchName, description, inputSchema: schemaOfParams(params) };
  }

  #find(query: string): { found: string[]; more?: number } {
    const matches = this.#rank(this.#host.actions(), query);
    const found = matches.slice(0, Math.min(MAX_FOUND, this.#loaded.length)).map(idOf);
    return { found, ...(matches.length > found.length && { more: matches.length - found.length }) };
  }

  /** The ids of all the actions, with those that the model is likeliest to need first. */
  #byNeed(actions: ActionInfo[], messages: readonly UIMessage[]): string[] {
    const matches = this.#rank(actions, requestOf(messages));
    const active = this.#host.scopes().find((scope) => scope.active)?.id;
    const available = actions.filter((action) => action.available).map(idOf);
    const known = new Set(actions.map(idOf));
    const ordered = new Set([
      ...this.#usedIn(partsOfTurn(messages)),
      // Almost any message has a weaker match, and that is not worth the cache.
      ...matches
        .filter(({ isNamed }) => isNamed)
        .map(idOf)
        .slice(0, MAX_FOUND),
      ...actions.filter(({ scope }) => active !== undefined && scope === active).map(idOf),
      // Such as those of a page or a dialog that has just opened.
      ...available.filter((id) => this.#wasAvailable?.has(id) === false),
      ...this.#loaded,
      ...this.#usedIn(messages.flatMap(({ parts }) => parts)),
      ...matches.map(idOf),
      ...available,
      ...known,
    ]);
    return [...ordered].filter((id) => known.has(id));
  }

  /** What the model called or found: the latest reply's first, and each search's best before its second. */
  #usedIn(parts: UIMessage["parts"]): string[] {
    const { searchName } = this;
    let reply = 0;
    const uses = parts.flatMap((part) => {
      if (part.type === "step-start") reply++;
      if (!isToolUIPart(part)) return [];
      const name = getToolName(part);
      const ids = name === searchName ? foundIn(receiptOf(part)) : [name];
      return ids.map((id, place) => ({ id, reply, place }));
    });
    return uses.sort((a, b) => b.reply - a.reply || a.place - b.place).map(idOf);
  }

  #rank(actions: ActionInfo[], text: string): Match[] {
    return (this.#ranker ??= createRank())(actions, text);
  }
}

function idOf({ id }: { id: string }): string {
  return id;
}

function requestOf(messages: readonly UIMessage[]): string {
  const parts = messages.findLast(({ role }) => role === "user")?.parts ?? [];
  return parts.map((part) => (part.type === "text" ? part.text : "")).join(" ");
}

function foundIn(receipt: Receipt | undefined): string[] {
  const found = receipt?.ok && isObject(receipt.data) && receipt.data.found;
  return Array.isArray(found) ? found.map(String) : [];
}
