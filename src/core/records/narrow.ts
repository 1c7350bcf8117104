import type { PageDiff } from "./changes.js";
import type { TypeDiff } from "./diff.js";

/** `now`, without the changes to anything that `first` did not change. */
export function onlyTouched(now: PageDiff, first: PageDiff): PageDiff {
  return {
    ...now,
    records: now.records.map((diff) => {
      const earlier = first.records.find(({ type }) => type === diff.type);
      const touched = new Set(earlier && keysOf(earlier));
      return {
        ...filter(diff, (key) => touched.has(key)),
        reordered: diff.reordered && Boolean(earlier?.reordered),
        viewChanged: earlier?.viewChanged.length ? diff.viewChanged : [],
      };
    }),
    state: now.state.filter(({ key }) => first.state.some((it) => it.key === key)),
    added: now.added.filter((id) => first.added.includes(id)),
    removed: now.removed.filter((id) => first.removed.includes(id)),
  };
}

/** Puts what the server says of the called rows in the place of what the page shows of them. */
export function withServerRows(
  diff: PageDiff,
  server: TypeDiff,
  isCalled: (id: string) => boolean,
): PageDiff {
  const shown = diff.records.find(({ type }) => type === server.type);
  const rest = shown && filter(shown, (key) => !isCalled(key));
  const merged = rest
    ? {
        ...rest,
        added: new Map([...server.added, ...rest.added]),
        removed: new Map([...server.removed, ...rest.removed]),
        updated: new Map([...server.updated, ...rest.updated]),
      }
    : server;
  return { ...diff, records: [merged, ...diff.records.filter((it) => it !== shown)] };
}

/** The keys of the records that were added, removed or updated. */
export function keysOf({ added, removed, updated }: TypeDiff): string[] {
  return [...added.keys(), ...removed.keys(), ...updated.keys()];
}

function filter(diff: TypeDiff, keep: (key: string) => boolean): TypeDiff {
  const kept = <Value>(changes: Map<string, Value>): Map<string, Value> =>
    new Map([...changes].filter(([key]) => keep(key)));
  return {
    ...diff,
    added: kept(diff.added),
    removed: kept(diff.removed),
    updated: kept(diff.updated),
  };
}
