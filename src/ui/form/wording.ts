import { createContext, useContext } from "react";
import { isObject } from "../../core/host.js";
import type { Json } from "../../core/index.js";

/** The app's words for the names and values in its data. Without one, the data shows as it is. */
interface Wording {
  fields: Record<string, string>;
  values: Record<string, Record<string, string>>;
  empty: string;
}

export const WordingContext = createContext<Wording>({ fields: {}, values: {}, empty: "—" });

export function useWording(): {
  nameOf: (field: string) => string;
  wordFor: (field: string, value: Json) => string;
  /** A value for reading, where `wordFor` gives JSON: a list or an object is written out. */
  describe: (field: string, value: Json) => string;
  /** Rewords the names in a validation problem, which has the form "name: text; name: text". */
  inWords: (problem: string) => string;
} {
  const { fields, values, empty } = useContext(WordingContext);
  const nameOf = (field: string): string => entryOf(fields, field) ?? field;

  function wordFor(field: string, value: Json): string {
    const text = typeof value === "string" ? value : JSON.stringify(value);
    return entryOf(entryOf(values, field) ?? {}, text) ?? text;
  }

  function describe(field: string, value: Json, isInner = false): string {
    if (typeof value !== "object" || value === null) {
      const word = wordFor(field, value);
      return word.trim() === "" || (value === null && word === "null") ? empty : word;
    }
    const parts = isObject(value)
      ? Object.entries(value).map(([name, it]) => `${nameOf(name)}: ${describe(name, it, true)}`)
      : value.map((it) => describe(field, it, true));
    if (parts.length === 0) return empty;
    return isInner ? `(${parts.join(", ")})` : parts.join(", ");
  }

  return {
    nameOf,
    wordFor,
    describe,
    inWords: (problem) => problem.replace(/(?<=^|; )[^\s:;]+(?=: )/g, nameOf),
  };
}

function entryOf<Entry>(table: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
