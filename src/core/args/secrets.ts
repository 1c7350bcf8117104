import type { JsonObject } from "../../../machines/json.js";
import type { Args } from "../actions/declaration.js";
import { isObject } from "../json/compare.js";
import { clip } from "../json/text.js";
import { type Converted, toJson } from "../json/toJson.js";

const MASK = "[masked]";

// A shorter secret is masked only as a whole word; "1" would otherwise blot out every "t1".
const MIN_SUBSTRING = 4;
const MAX_QUOTE = 1_000;

/** The sensitive values that one call has met. All that the call says passes through here. */
export class Secrets {
  readonly #values = new Set<string>();

  learn(args: Args | undefined, names: readonly string[] = []): void {
    const collect = (value: unknown): void => {
      if (typeof value === "object" && value) Object.values(value).forEach(collect);
      else if (typeof value === "number") this.#values.add(String(value));
      else if (typeof value === "string" && value.trim()) {
        // An error message may quote the value inside JSON or a URL.
        this.#values.add(value).add(JSON.stringify(value).slice(1, -1));
        this.#values.add(new URLSearchParams({ _: value }).toString().slice(2));
        this.#values.add(encodeURIComponent(value.replace(/\p{Surrogate}/gu, "\uFFFD")));
      }
    };
    for (const name of names) collect(toJson(args?.[name], Infinity).json);
  }

  /** Text from the app or the caller, masked and bounded. */
  quote(text: string, limit: number = MAX_QUOTE): string {
    return clip(this.#mask(text), limit);
  }

  toJson(value: unknown, limit: number): Converted {
    if (this.#values.size === 0) return toJson(value, limit);
    return toJson(value, limit, (leaf) => {
      if (typeof leaf === "string") return this.#mask(leaf);
      return this.#values.has(String(leaf)) ? MASK : leaf;
    });
  }

  maskArgs(args: Args, names: readonly string[] = [], limit: number): JsonObject {
    const entries = Object.entries(args).map(([name, value]) => [
      name,
      names.includes(name) ? MASK : value,
    ]);
    const { json } = this.toJson(Object.fromEntries(entries), limit);
    return isObject(json) ? json : {};
  }

  #mask(text: string): string {
    if (this.#values.size === 0) return text;
    // All are sought in the whole text and then merged, so that of two that overlap no part is
    // left. An earlier mask counts as one, which makes it safe to mask a text twice.
    const spans = [MASK, ...this.#values]
      .filter((secret) => text.includes(secret))
      .flatMap((secret) => spansOf(secret, text))
      .sort(([a], [b]) => a - b);
    let masked = "";
    let done = 0;
    for (const [start, end] of spans) {
      if (start >= done) masked += text.slice(done, start) + MASK;
      done = Math.max(done, end);
    }
    return masked + text.slice(done);
  }
}

function spansOf(secret: string, text: string): [start: number, end: number][] {
  const between = text.split(secret.length < MIN_SUBSTRING ? wholeWord(secret) : secret);
  let end = 0;
  return between.slice(0, -1).map(({ length }) => [end + length, (end += length + secret.length)]);
}

function wholeWord(word: string): RegExp {
  return new RegExp(`(?<!\\w)${word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\w)`);
}
