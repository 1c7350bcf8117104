import { isObject } from "./fields.js";

const LONE_SURROGATE = /\p{Surrogate}/gu;

/** By its repaired form, each text that held half of a character. */
export type Originals = Map<string, string>;

/**
 * A copy of JSON in which each lone surrogate, such as half of an emoji, is the replacement
 * character. Some providers refuse a request that has one anywhere.
 */
export function wellFormed<Value>(value: Value, originals?: Originals): Value {
  return mapTexts(value, (text) => {
    const repaired = text.replace(LONE_SURROGATE, "\uFFFD");
    if (repaired !== text) originals?.set(repaired, text);
    return repaired;
  }) as Value;
}

/** The model can only choose the repaired form of an option, and the page accepts only its own. */
export function withOriginals(input: unknown, originals: Originals | undefined): unknown {
  return originals?.size ? mapTexts(input, (text) => originals.get(text) ?? text) : input;
}

function mapTexts(value: unknown, map: (text: string) => string): unknown {
  if (typeof value === "string") return map(value);
  if (Array.isArray(value)) return value.map((item) => mapTexts(item, map));
  if (!isObject(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [map(key), mapTexts(inner, map)]),
  );
}
