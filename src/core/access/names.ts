// Finds the labels and ids of withheld records in texts that the app or the page wrote.
import type { Json } from "../../../machines/json.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { isObject } from "../json/compare.js";
import { getOrCreate } from "../records/getOrCreate.js";

export type Named = Pick<RecordInfo, "type" | "id" | "label">;

export interface Names {
  /** Whether a text in the value names one of the records. */
  mentions: (value: unknown) => boolean;
  /** The text without their names. */
  mask: (text: string) => string;
}

// A shorter label occurs by chance. Two Chinese characters are often a whole name.
const LONG_ENOUGH = /^(?:.{3}|\p{Script=Han}{2})/su;
const KEY_LENGTH = 2;

/** `load` is called at the first search, since it reads every record. */
export function namesOf(load: () => Named[]): Names {
  let byStart: Map<string, Set<string>> | undefined;

  function* namesIn(text: string): Generator<[at: number, name: string]> {
    byStart ??= indexOf(load());
    for (let at = 0; at < text.length; at++) {
      for (const name of byStart.get(text.slice(at, at + KEY_LENGTH)) ?? [])
        if (text.startsWith(name, at) && standsAlone(name, text, at)) yield [at, name];
    }
  }

  return {
    mentions: (value) => textsIn(value as Json).some((text) => !namesIn(`"${text}"`).next().done),
    mask(text) {
      let [masked, end] = ["", 0];
      for (const [at, name] of namesIn(text)) {
        if (at >= end) masked += `${text.slice(end, at)}[withheld]`;
        end = Math.max(end, at + name.length);
      }
      return masked + text.slice(end);
    },
  };
}

/** "Annual" does not name Ann, nor "INV-12" INV-1. A name of several words counts with any ending. */
function standsAlone(name: string, text: string, at: number): boolean {
  const inside = name.includes(" ") ? /^\d{2}$/ : /^(?:\d{2}|\p{Script=Latin}{2})$/u;
  return [at, at + name.length].every((edge) => !inside.test(text.slice(edge - 1, edge + 1)));
}

/** By their first characters, so that a search does not try each of 10,000 names. */
function indexOf(records: Named[]): Map<string, Set<string>> {
  const byStart = new Map<string, Set<string>>();
  for (const { id, label = "" } of records) {
    // An id counts in quotes, or as a whole text. A number could be anything's.
    for (const name of [label, Number.isNaN(Number(id)) ? `"${id}"` : ""]) {
      if (LONG_ENOUGH.test(name))
        getOrCreate(byStart, name.slice(0, KEY_LENGTH), () => new Set<string>()).add(name);
    }
  }
  return byStart;
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value];
  return isObject(value) || Array.isArray(value) ? Object.values(value).flatMap(textsIn) : [];
}
