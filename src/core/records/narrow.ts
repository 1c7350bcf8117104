import type { JsonObject } from "../../../machines/json.js";
import type { PageDiff } from "./changes.js";
import type { TypeDiff } from "./diff.js";
import type { Slices } from "./slice.js";

/** `now`, without the changes to any record that `first` did not change. */
export function onlyTouched(now: PageDiff, first: PageDiff): PageDiff {
  return {
    ...now,
    records: now.records.map((diff) => {
      const earlier = first.records.find(({ type }) => type === diff.type);
      const touched = new Set(earlier && keysOf(earlier));
      return {
        ...onlyKeys(diff, (key) => touched.has(key)),
        reordered: diff.reordered && Boolean(earlier?.reordered),
        viewChanged: earlier?.viewChanged.length ? diff.viewChanged : [],
      };
    }),
  };
}

/** Puts what the server says of the called rows in the place of what the page shows of them. */
export function withServerRows(
  diff: PageDiff,
  server: TypeDiff,
  isCalled: (id: string) => boolean,
): PageDiff {
  const shown = diff.records.find(({ type }) => type === server.type);
  const merged = shown ? replace(shown, server, isCalled) : server;
  return { ...diff, records: [merged, ...diff.records.filter((it) => it !== shown)] };
}

/** Adds what one step of a flow changed on the server. */
export function withStep(diff: PageDiff, step: TypeDiff): PageDiff {
  const earlier = diff.records.find(({ type }) => type === step.type)?.updated;
  const updated = new Map(
    Array.from(step.updated, ([key, changes]) => {
      const others = earlier
        ?.get(key)
        ?.filter(({ field }) => !changes.some((it) => it.field === field));
      return [key, [...(others ?? []), ...changes]];
    }),
  );
  const keys = new Set(keysOf(step));
  return withServerRows(diff, { ...step, updated }, (key) => keys.has(key));
}

/** The keys of the records that were added, removed or updated. */
export function keysOf({ added, removed, updated }: TypeDiff): string[] {
  return [...added.keys(), ...removed.keys(), ...updated.keys()];
}

/** `diff`, with what `other` says in place of its own changes to the chosen records. */
export function replace(
  diff: TypeDiff,
  other: TypeDiff,
  isChosen: (key: string) => boolean,
): TypeDiff {
  const [chosen, rest] = [onlyKeys(other, isChosen), onlyKeys(diff, (key) => !isChosen(key))];
  return {
    ...rest,
    added: new Map([...chosen.added, ...rest.added]),
    removed: new Map([...chosen.removed, ...rest.removed]),
    updated: new Map([...chosen.updated, ...rest.updated]),
  };
}

export function onlyKeys(diff: TypeDiff, keep: (key: string) => boolean): TypeDiff {
  const kept = <Value>(changes: Map<string, Value>): Map<string, Value> =>
    new Map([...changes].filter(([key]) => keep(key)));
  return {
    ...diff,
    added: kept(diff.added),
    removed: kept(diff.removed),
    updated: kept(diff.updated),
  };
}

/** A record's fields from all the sources of a snapshot, if any holds it. */
export function fieldsIn(
  slices: Slices,
  type: string | undefined,
  key: string,
): JsonObject | undefined {
  let fields: JsonObject | undefined;
  for (const slice of slices.values()) {
    const index = slice.type === type ? slice.keys.index.get(key) : undefined;
    if (index !== undefined) fields = { ...fields, ...slice.rows[index] };
  }
  return fields;
}
