import { getOrCreate } from "../records/getOrCreate.js";
import type { Span } from "./encodings.js";
import { findSecret, MIN_UNIQUE, type Place, type Secret } from "./find.js";
import { groupingsIn, squeeze } from "./groups.js";

export type Search = (text: string, place: Place) => Span[];

type Candidate = [Secret, form: string];

export function createSearch(secrets: Secret[]): Search {
  const formsIn = index(secrets.flatMap((it) => it.forms.map((form): Candidate => [it, form])));
  const cores = secrets.flatMap((it): Candidate[] => (it.core ? [[it, it.core]] : []));
  const coresIn = index(cores);

  return (text, place) => {
    const regrouped = (cores.length > 0 ? coresIn(squeeze(text)) : []).flatMap(([secret, core]) =>
      groupingsIn(core, text).map((form): Candidate => [secret, form]),
    );
    return formsIn(text)
      .concat(regrouped)
      .flatMap(([secret, form]) => findSecret(secret, form, text, place));
  };
}

/** Indexes the forms by how they start, so that a page of short texts is not searched for each. */
function index(all: Candidate[]): (text: string) => Candidate[] {
  const byStart = new Map<string, Candidate[]>();
  const lengths = new Set<number>();
  for (const candidate of all) {
    const start = candidate[1].slice(0, MIN_UNIQUE);
    lengths.add(start.length);
    getOrCreate(byStart, start, () => []).push(candidate);
  }

  function startsIn(text: string): Iterable<string> {
    if (byStart.size < text.length) return byStart.keys();
    const starts = new Set<string>();
    for (const length of lengths) {
      for (let at = 0; at + length <= text.length; at++) starts.add(text.slice(at, at + length));
    }
    return starts;
  }

  return (text) =>
    [...startsIn(text)]
      .flatMap((start) => (text.includes(start) ? (byStart.get(start) ?? []) : []))
      .filter(([, form]) => text.includes(form));
}
