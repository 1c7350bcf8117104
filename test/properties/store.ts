import fc from "fast-check";
import { awkwardName } from "./settings.ts";

const name = fc.oneof({ arbitrary: fc.constantFrom("a", "b"), weight: 3 }, awkwardName);
const leaf = fc.constantFrom(0, 1, "1", "", true, false, null);
const value = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    { arbitrary: leaf, weight: 2 },
    fc.array(tie("value"), { maxLength: 2 }),
    fc.dictionary(name, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
})).value;
const place = fc.nat(11);
const fields = fc.dictionary(name, value, { maxKeys: 3, noNullPrototype: true });
// Few ids, so that sources overlap and removed records come back. 1 and "1" are one id.
const item = fc.record({ id: fc.constantFrom(1, "1", 2, "3", "x", "y", "__proto__"), fields });
const items = fc.uniqueArray(item, { selector: ({ id }) => String(id), maxLength: 6 });

export const source = fc.record({
  type: fc.constantFrom("order", "order", undefined),
  paged: fc.boolean(),
  // Whether `fields` hands out the store's own object, or a shallow copy of it.
  shares: fc.boolean(),
  items,
});

const edit = (kind, weight, rest = {}) => ({
  weight,
  arbitrary: fc.record({ kind: fc.constant(kind), source: place, at: place, ...rest }),
});

export const edits = fc.array(
  fc.oneof(
    edit("set", 3, { name, value }),
    edit("setNested", 3, { name, value }),
    edit("replace", 2, { name, value }),
    edit("unset", 1, { name }),
    edit("add", 3, { item }),
    edit("remove", 2),
    edit("move", 2, { to: place }),
    edit("transfer", 2, { to: place }),
    edit("refetch", 1),
    edit("turnPage", 1, { page: fc.nat(2), items }),
    edit("toggleLoading", 1),
    edit("toggleMounted", 1),
    edit("remount", 1),
  ),
  { maxLength: 5 },
);

const copy = (json) => JSON.parse(JSON.stringify(json));
// Assignment would take "__proto__" for the prototype.
const put = (target, key, json) =>
  Object.defineProperty(target, key, {
    value: copy(json),
    enumerable: true,
    writable: true,
    configurable: true,
  });
const innerOf = (json) => Object.values(json).find((it) => typeof it === "object" && it !== null);
const deepest = (json) => (innerOf(json) ? deepest(innerOf(json)) : json);

/** Lists that are exposed to `executor`, and changed mostly in place. */
export function createStore(executor, sources) {
  const lists = copy(sources).map((list) => ({ ...list, view: { page: 0 }, loading: false }));
  let mounts = 0;

  function mount(list) {
    list.name = ++mounts;
    list.unmount = executor.exposeRecords(() => (list.loading ? undefined : list.items), {
      type: list.type,
      label: ({ id }) => `No. ${id}`,
      fields: (it) => (list.shares ? it.fields : { ...it.fields }),
      ...(list.paged && { view: () => list.view }),
    });
  }

  function unmount(list) {
    list.unmount?.();
    list.unmount = undefined;
  }

  function insert(list, at, record) {
    if (list.items.some(({ id }) => String(id) === String(record.id))) return;
    list.items.splice(at % (list.items.length + 1), 0, record);
  }

  const onRecord = {
    set: (_, record, change) => put(record.fields, change.name, change.value),
    setNested(_, record, change) {
      const inner = deepest(record.fields);
      if (Array.isArray(inner)) inner.push(copy(change.value));
      else put(inner, change.name, change.value);
    },
    replace(list, record, change) {
      const next = { ...record, fields: { ...record.fields, [change.name]: copy(change.value) } };
      list.items = list.items.map((it) => (it === record ? next : it));
    },
    unset: (_, record, change) => delete record.fields[change.name],
    remove: (list, record) => list.items.splice(list.items.indexOf(record), 1),
    move(list, record, { to }) {
      onRecord.remove(list, record);
      insert(list, to, record);
    },
    transfer(list, record, { to }) {
      onRecord.remove(list, record);
      insert(lists[to % lists.length], to, record);
    },
  };

  const onList = {
    add: (list, change) => insert(list, change.at, copy(change.item)),
    refetch: (list) => (list.items = copy(list.items)),
    turnPage(list, change) {
      list.view.page = change.page;
      list.items = copy(change.items);
    },
    toggleLoading: (list) => (list.loading = !list.loading),
    toggleMounted: (list) => (list.unmount ? unmount(list) : mount(list)),
    remount(list) {
      unmount(list);
      mount(list);
    },
  };

  lists.forEach(mount);
  return {
    apply(changes) {
      for (const change of changes) {
        const list = lists[change.source % lists.length];
        const record = list.items[change.at % list.items.length];
        if (change.kind in onList) onList[change.kind](list, change);
        else if (record) onRecord[change.kind](list, record, change);
      }
    },
    snapshot: () =>
      copy(
        lists
          .filter((list) => list.unmount)
          .map((list) => ({
            name: list.name,
            type: list.type,
            view: list.loading ? null : list.paged ? list.view : "all",
            records: list.loading ? [] : list.items.map((it) => ({ ...it, id: String(it.id) })),
          })),
      ),
  };
}
