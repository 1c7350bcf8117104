import type { JsonObject } from "../../../machines/json.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { MAX_DEPTH } from "../json/toJson.js";

/** A private copy of what a caller sent, or why there is none. */
export type SentArgs =
  | {
      value: JsonObject;
      /** The params that the action asks of the person, once they have answered. Some may be files. */
      supplied?: Record<string, unknown> | undefined;
      problem?: undefined;
      overLimit?: undefined;
    }
  | { value?: undefined; problem: string; overLimit: boolean };

class OverLimit extends Error {}

/** Takes an object or JSON text. No message quotes the input, which may be sensitive. */
export function readArgs(sent: unknown, limit: number): SentArgs {
  if (sent === undefined || sent === null) return { value: {} };
  try {
    if (typeof sent !== "string") measure(sent, limit);
    let value = parse(typeof sent === "string" ? sent : (JSON.stringify(sent) ?? ""), limit);
    // Some models encode the object twice.
    if (typeof value === "string" && /^\s*(\{|$)/.test(value)) value = parse(value, limit);
    if (typeof sent === "string") measure(value, limit);
    if (value === null || isObject(value)) return { value: (value ?? {}) as JsonObject };
    throw new Error(
      `The arguments must be an object, not ${Array.isArray(value) ? "an array" : `a ${typeof value}`}`,
    );
  } catch (thrown) {
    return { problem: messageOf(thrown), overLimit: thrown instanceof OverLimit };
  }
}

/** Whether JSON text inside an argument may be unpacked without passing the depth limit. */
export function isShallowEnough(value: unknown): boolean {
  try {
    measure(value, Infinity);
    return true;
  } catch {
    return false;
  }
}

/** `JSON.parse`, except that an integer id which a number would round is kept as a string. */
export function parseExactly(text: string): unknown {
  const value: unknown = JSON.parse(text);
  if (!/\d{16}/.test(text)) return value;
  const isRounded = (token: string): boolean =>
    /^-?\d{16,20}$/.test(token) && BigInt(token) !== BigInt(Number(token));
  const stringOrNumber = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi;
  return JSON.parse(
    text.replace(stringOrNumber, (token) => (isRounded(token) ? `"${token}"` : token)),
  );
}

function tooLong(limit: number): OverLimit {
  return new OverLimit(`The arguments are longer than ${limit} characters of JSON. Send less`);
}

function noJson(what: string): Error {
  return new Error(`The arguments hold ${what}, which JSON has no form for`);
}

function parse(text: string, limit: number): unknown {
  if (text.length > limit) throw tooLong(limit);
  if (text.trim() === "") return null;
  try {
    return parseExactly(text);
  } catch (thrown) {
    const where = /at position \d+/.exec(messageOf(thrown))?.[0];
    throw new Error(`The arguments are not valid JSON (${where ?? "malformed or cut off"})`, {
      cause: thrown,
    });
  }
}

/** Walks no further than the limits, so that a huge or circular value is refused quickly. */
function measure(root: unknown, limit: number): void {
  const ancestors: object[] = [];
  let size = 0;
  function visit(value: unknown): void {
    size += typeof value === "string" ? value.length : 1;
    if (size > limit || (ArrayBuffer.isView(value) && value.byteLength > limit))
      throw tooLong(limit);
    // JSON would turn these into `null` or `{}`, which may pass for an argument left out.
    if (typeof value === "number" && !Number.isFinite(value)) throw noJson(String(value));
    if (value instanceof Map || value instanceof Set) throw noJson("a Map or a Set");
    if (typeof value === "function" || typeof value === "symbol" || typeof value === "bigint") {
      throw noJson(`a ${typeof value}`);
    }
    if (typeof value !== "object" || value === null) return;
    if (ancestors.includes(value))
      throw new Error("The arguments are circular, so they are not JSON");
    if (ancestors.push(value) > MAX_DEPTH) {
      throw new OverLimit(
        `The arguments are nested more than ${MAX_DEPTH} levels deep. Flatten them`,
      );
    }
    for (const inner of Array.isArray(value) ? value : Object.values(value)) visit(inner);
    ancestors.pop();
  }
  visit(root);
}
