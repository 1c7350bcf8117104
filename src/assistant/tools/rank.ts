import MiniSearch from "minisearch";
import { clip, propertiesOf, sameJson } from "../../core/host.js";
import type { ActionInfo } from "../../core/index.js";

export interface Match {
  id: string;
  /** The text has every word of the id, as "Refund these orders" has for `refund_order`. */
  isNamed: boolean;
}

/** The actions that a text is about, best first. An id that it spells out comes before the others. */
export type Rank = (actions: readonly ActionInfo[], text: string) => Match[];

interface Entry {
  id: string;
  description: string;
  details: string;
}

const MAX_TEXT = 1_000;
const STEM_LENGTH = 4;
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}`;
/** `Intl.Segmenter` splits a Chinese word differently from one sentence to the next, so pairs stand in. */
const WORD = new RegExp(
  String.raw`(?=([${UNSPACED}]{2}))|((?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+)`,
  "gu",
);

/** The index is kept until the actions change, because building it costs far more than a search. */
export function createRank(): Rank {
  const index = new MiniSearch<Entry>({
    fields: ["id", "description", "details"],
    tokenize: wordsOf,
    processTerm: (word) => [word, stemOf(word)],
    searchOptions: { boost: { id: 2, details: 0.5 } },
  });
  let indexed: Entry[] = [];

  return (actions, wholeText) => {
    const entries = actions.map(entryOf);
    if (!sameJson(entries, indexed)) {
      index.removeAll();
      index.addAll((indexed = entries));
    }
    const text = clip(wholeText, MAX_TEXT);
    const stems = new Set(wordsOf(text).map(stemOf));
    const spelt = new Set(text.match(/[\w-]+/g));
    return index
      .search(text)
      .map(({ id }): Match => ({ id, isNamed: wordsOf(id).every((it) => stems.has(stemOf(it))) }))
      .sort((a, b) => +spelt.has(b.id) - +spelt.has(a.id));
  };
}

function entryOf({ id, description, template, inputSchema }: ActionInfo): Entry {
  const details = [template?.type ?? "", ...Object.keys(propertiesOf(inputSchema))].join(" ");
  return { id, description, details };
}

function wordsOf(text: string): string[] {
  const spaced = text.replaceAll(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase();
  return [...spaced.matchAll(WORD)].map(([, pair, word]) => (pair ?? word) as string);
}

/** A word's start joins "shipped" to "ship" without knowing the language. */
function stemOf(word: string): string {
  return `${word.slice(0, STEM_LENGTH)}*`;
}
