// Finds the labels and ids of withheld records in texts that the app or the page wrote.
import type { Json } from "../../../machines/json.js";
import type { RecordInfo } from "../actions/listing.types.js";
import { isObject } from "../json/compare.js";
import { getOrCreate } from "../records/getOrCreate.js";

export interface Names {
  /** Whether a text in the value names one of the records. */
  mentions: (value: unknown) => boolean;
  /** The text without their names. */
  mask: (text: string) => string;
}

// A shorter label occurs by chance.
const MIN_LENGTH = 3;

/** `load` is called at the first search, since it reads every record. */
export function namesOf(load: () => RecordInfo[]): Names {
  let byStart: Map<string, Set<string>> | undefined;

  function namesIn(text: string): string[] {
    byStart ??= indexOf(load());
    const found: string[] = [];
    for (let at = 0; at < text.length; at++) {
      for (const name of byStart.get(text.slice(at, at + MIN_LENGTH)) ?? [])
        if (text.startsWith(name, at)) found.push(name);
    }
    return found;
  }

  return {
    mentions: (value) => textsIn(value as Json).some((text) => namesIn(`"${text}"`).length > 0),
    mask: (text) =>
      namesIn(text)
        .sort((a, b) => b.length - a.length)
        .reduce((rest, name) => rest.replaceAll(name, "[withheld]"), text),
  };
}

/** By their first characters, so that a search does not try each of 10,000 names. */
function indexOf(records: RecordInfo[]): Map<string, Set<string>> {
  const byStart = new Map<string, Set<string>>();
  for (const { id, label = "" } of records) {
    // An id counts in quotes, or as a whole text. A number could be anything's.
    for (const name of [label, Number.isNaN(Number(id)) ? `"${id}"` : ""]) {
      if (name.length >= MIN_LENGTH)
        getOrCreate(byStart, name.slice(0, MIN_LENGTH), () => new Set<string>()).add(name);
    }
  }
  return byStart;
}

function textsIn(value: Json | undefined): string[] {
  if (typeof value === "string") return [value];
  return isObject(value) || Array.isArray(value) ? Object.values(value).flatMap(textsIn) : [];
}
