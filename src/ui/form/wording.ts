import { createContext, useContext } from "react";
import type { Json } from "../../core/index.js";

/** The app's words for the names and values in its data. Without one, the data shows as it is. */
interface Wording {
  fields: Record<string, string>;
  values: Record<string, Record<string, string>>;
}

export const WordingContext = createContext<Wording>({ fields: {}, values: {} });

export function useWording(): {
  nameOf: (field: string) => string;
  wordFor: (field: string, value: Json) => string;
  /** Rewords the names in a validation problem, which has the form "name: text; name: text". */
  inWords: (problem: string) => string;
} {
  const { fields, values } = useContext(WordingContext);
  const nameOf = (field: string): string => entryOf(fields, field) ?? field;
  return {
    nameOf,
    inWords: (problem) => problem.replace(/(?<=^|; )[^\s:;]+(?=: )/g, nameOf),
    wordFor(field, value) {
      const text = typeof value === "string" ? value : JSON.stringify(value);
      return entryOf(entryOf(values, field) ?? {}, text) ?? text;
    },
  };
}

function entryOf<Entry>(table: Record<string, Entry>, key: string): Entry | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}
