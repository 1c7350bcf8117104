import { FIELDS, ROWS } from "./scenario.ts";

export const SOMEONE = "someone";

/**
 * The app's rows, with every write to them and its author. It is the referee's only source of facts.
 * `tick` gives a larger number each time, so no two events share a moment.
 */
export function createStore(tick, mutates) {
  const items = new Map();
  const writes = [];
  const store = {
    items,
    writes,
    onWrite() {},

    /** `values` are merged into the row, or make a new one. Without them, the row is removed. */
    write(by, id, values) {
      const item = items.get(id);
      const [from, to] = [item && { ...item }, values && { ...item, ...values, id }];
      if (to) items.set(id, item && mutates ? Object.assign(item, to) : { ...to });
      else items.delete(id);
      const write = { at: tick(), by, id, from, to };
      writes.push(write);
      store.onWrite(write);
    },

    /** What a row has been from one moment to another, or to now. */
    statesOf(id, from, to = Infinity) {
      const own = writes.filter((it) => it.id === id && it.at <= to);
      const first = own.findLast(({ at }) => at <= from)?.to;
      return [first, ...own.filter(({ at }) => at > from).map((it) => it.to)];
    },

    /** The writes that changed one of these fields of a row. */
    changesOf: (id, fields) =>
      writes.filter((it) => it.id === id && fields.some((f) => it.from?.[f] !== it.to?.[f])),
  };
  for (const id of ROWS) {
    store.write(SOMEONE, id, Object.fromEntries(FIELDS.map((f) => [f, `${id} first ${f}`])));
  }
  return store;
}
