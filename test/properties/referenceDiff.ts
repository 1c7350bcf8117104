import { isDeepStrictEqual as same } from "node:util";

// The tables of docs/records.md, written the slow and obvious way. A page is a list of sources,
// each a deep copy: `{ name, type, view, records: [{ id, label, fields }] }`.

const find = (source, id) => source?.records.find((record) => record.id === id);
const inTextOrder = (a, b) => (a < b ? -1 : 1);
const idsOf = (source) => source?.records.map(({ id }) => id) ?? [];

function differing(from, to) {
  const [old, now] = [from, to].map(({ fields }) => new Map(Object.entries(fields)));
  return [...old.keys(), ...now.keys()].filter((name) => !same(old.get(name), now.get(name)));
}

function diffOneType(type, before, after) {
  const named = (sources, name) => sources.find((source) => source.name === name);
  const pairs = [...new Set([...before, ...after].map(({ name }) => name))].map((name) => {
    const [from, to] = [named(before, name), named(after, name)];
    return { from, to, view: { type, from: from?.view ?? null, to: to?.view ?? null } };
  });
  const steady = pairs.filter(({ view }) => same(view.from, view.to));
  const nowhereIn = (sources, id) => !sources.some((source) => find(source, id));
  const only = (side, others) =>
    steady.flatMap((pair) => idsOf(pair[side])).filter((id) => nowhereIn(others, id));

  function updatedFields(id) {
    const inPlace = pairs
      .filter(({ from, to }) => find(from, id) && find(to, id))
      .flatMap(({ from, to }) => differing(find(from, id), find(to, id)));
    const left = pairs.filter(({ from, to }) => find(from, id) && !find(to, id));
    const entered = pairs.filter(({ from, to }) => !find(from, id) && find(to, id));
    const moved = left.flatMap(({ from }) =>
      entered.flatMap(({ to }) => {
        const both = [find(from, id), find(to, id)];
        return differing(...both).filter((name) =>
          both.every(({ fields }) => Object.hasOwn(fields, name)),
        );
      }),
    );
    return [...new Set([...inPlace, ...moved])];
  }

  return {
    added: only("to", before).map((id) => ({ type, id })),
    removed: only("from", after).map((id) => ({ type, id })),
    updated: before
      .flatMap(idsOf)
      .map((id) => ({ type, id, fields: updatedFields(id) }))
      .filter(({ fields }) => fields.length > 0),
    reordered: steady.some(({ from, to }) => {
      const kept = (source, other) => idsOf(source).filter((id) => find(other, id));
      return !same(kept(from, to), kept(to, from));
    }),
    viewChanged: pairs.filter((pair) => !steady.includes(pair)).map(({ view }) => view),
  };
}

/** One line for each fact, sorted, since the docs promise no order. */
export function factsOf({ added, removed, updated, reordered, viewChanged }): string[] {
  const views = viewChanged ?? [];
  return [
    ...added.map(({ type, id }) => `added ${type} ${id}`),
    ...removed.map(({ type, id }) => `removed ${type} ${id}`),
    ...updated.map(({ type, id, fields }) => `updated ${type} ${id} ${fields.toSorted().join()}`),
    ...views.map(({ type, from, to }) => `view ${type} ${JSON.stringify([from, to])}`),
    ...(reordered ? ["reordered"] : []),
  ].toSorted(inTextOrder);
}

export function referenceDiff(before, after) {
  const facts = [...before, ...after].flatMap(({ type }) => {
    const ofType = (sources) => sources.filter((source) => source.type === type);
    return factsOf(diffOneType(type, ofType(before), ofType(after)));
  });
  return [...new Set(facts)].toSorted(inTextOrder);
}
