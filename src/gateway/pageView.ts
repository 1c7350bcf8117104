import { type Fields, isObject, objectAt } from "./fields.js";

const SECTIONS = [
  "records",
  "state",
  "views",
  "resources",
  "types",
  "scopes",
  "forms",
  "unavailable",
  "late",
  "undone",
  "matched",
  "nextOffset",
  "omittedTools",
  "withheld",
];

/** For the lists that are compared entry by entry: the keys that identify an entry. */
const IDENTITIES = new Map([
  ["records", ["id", "type"]],
  ["types", ["type"]],
  ["state", ["key"]],
  ["forms", ["action", "record"]],
  ["unavailable", ["action"]],
  ["late", ["callId"]],
  ["undone", ["callId"]],
]);

/** The sections of a request's `page` that the model gets. */
export function readView(page: unknown): Fields {
  const fields = objectAt("page", page);
  return pick(fields, SECTIONS);
}

/**
 * The sections that differ. Each is given whole, as `null` if it has gone, or as the entries that
 * were added, updated and removed, if that is shorter.
 */
export function changesBetween(before: Fields, after: Fields): Fields {
  const changes = changedKeys(before, after);
  for (const [section, identity] of IDENTITIES) {
    const [old, whole] = [before[section], changes[section]];
    if (!isList(old) || !isList(whole)) continue;
    const patch = patchBetween(old, whole, identity);
    if (!patch) continue;
    if (Object.keys(patch).length === 0) delete changes[section];
    else if (JSON.stringify(patch).length < JSON.stringify(whole).length) changes[section] = patch;
  }
  // A search moves a few names in and out of a list that may have a thousand, in no order that matters.
  const [old, now] = [before.omittedTools, changes.omittedTools];
  if (Array.isArray(old) && Array.isArray(now)) {
    const [added, removed] = [without(now, old), without(old, now)];
    if (added.length + removed.length === 0) delete changes.omittedTools;
    else if (added.length + removed.length < now.length) changes.omittedTools = { added, removed };
  }
  return changes;
}

/** The view that a model has, once it has read these changes. */
export function withChanges(view: Fields, changes: Fields): Fields {
  const next = { ...view, ...changes };
  for (const [section, identity] of IDENTITIES) {
    const [old, patch] = [view[section], changes[section]];
    if (isList(old) && isObject(patch)) next[section] = patched(old, patch, identity);
  }
  const [names, patch] = [view.omittedTools, changes.omittedTools];
  if (Array.isArray(names) && isObject(patch)) {
    next.omittedTools = [...without(names, patch.removed), ...without(patch.added, names)];
  }
  return next;
}

function without(list: unknown, others: unknown): unknown[] {
  const unwanted = new Set(Array.isArray(others) ? others : []);
  return Array.isArray(list) ? list.filter((it) => !unwanted.has(it)) : [];
}

/** There is none if entries have moved, or cannot be told apart. */
function patchBetween(before: Fields[], after: Fields[], identity: string[]): Fields | undefined {
  const [old, now] = [byIdentity(before, identity), byIdentity(after, identity)];
  if (old.size < before.length || now.size < after.length) return undefined;
  const keptBefore = [...old.keys()].filter((key) => now.has(key));
  const keptAfter = [...now.keys()].filter((key) => old.has(key));
  if (!isSame(keptBefore, keptAfter)) return undefined;

  const added: Fields[] = [];
  const updated: Fields[] = [];
  for (const [at, [key, entry]] of [...now].entries()) {
    const earlier = old.get(key);
    if (!earlier) {
      added.push({ at, ...entry });
      continue;
    }
    const change = changedKeys(earlier, entry);
    if (isObject(earlier.fields) && isObject(change.fields)) {
      const fields = changedKeys(earlier.fields, change.fields);
      if (Object.keys(fields).length > 0) change.fields = fields;
      else delete change.fields;
    }
    if (Object.keys(change).length > 0) updated.push({ ...pick(entry, identity), ...change });
  }
  const removed = [...old].filter(([key]) => !now.has(key)).map(([, it]) => pick(it, identity));
  const lists = Object.entries({ added, updated, removed });
  return Object.fromEntries(lists.filter(([, list]) => list.length > 0));
}

function patched(list: Fields[], patch: Fields, identity: string[]): Fields[] {
  const listed = (name: string): Fields[] => (isList(patch[name]) ? patch[name] : []);
  const entries = byIdentity(list, identity);
  for (const key of byIdentity(listed("removed"), identity).keys()) entries.delete(key);
  for (const [key, change] of byIdentity(listed("updated"), identity)) {
    const old = entries.get(key);
    const merged = isObject(old?.fields) &&
      isObject(change.fields) && { fields: { ...old.fields, ...change.fields } };
    entries.set(key, { ...old, ...change, ...merged });
  }
  const next = [...entries.values()];
  for (const { at, ...entry } of listed("added")) next.splice(Number(at), 0, entry);
  return next;
}

/** The new value of each key that differs. A key that has gone counts as `null`. */
function changedKeys(before: Fields, after: Fields): Fields {
  const [old, now] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return Object.fromEntries(
    [...new Set([...now.keys(), ...old.keys()])]
      .map((key) => [key, now.get(key) ?? null] as const)
      .filter(([key, value]) => !isSame(old.get(key) ?? null, value)),
  );
}

function byIdentity(list: Fields[], identity: string[]): Map<string, Fields> {
  return new Map(list.map((entry) => [JSON.stringify(pick(entry, identity)), entry]));
}

function pick(fields: Fields, keys: string[]): Fields {
  return Object.fromEntries(keys.filter((key) => key in fields).map((key) => [key, fields[key]]));
}

function isList(value: unknown): value is Fields[] {
  return Array.isArray(value) && value.every(isObject);
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
