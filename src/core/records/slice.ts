import type { Json } from "../../../machines/json.js";
import { clip, messageOf } from "../json/text.js";
import { type Copier, createCopier, TOO_LARGE } from "./copier.js";
import type { Exposed } from "./exposed.js";
import { copyFields, type CopyNested, isUnchanged } from "./fields.js";
import { idOfKey, type Keys, NO_KEYS, readKeys } from "./keys.js";
import {
  type AnyRecordOptions,
  idReader,
  nameOf,
  type RecordSource,
  type Slice,
} from "./source.js";

/** The view of a source that declares none. */
export const WHOLE = "all";

export type { Slice };

export type Slices = ReadonlyMap<RecordSource, Slice>;

// Spending the whole budget takes about a second, so a place that did so last time gets a tenth.
const RETRY_SHARE = 0.1;
const lastOversized = new WeakMap<Exposed, Set<string>>();

export function captureSlices(page: Exposed): Slices {
  const slices = new Map<RecordSource, Slice>();
  const oversized = new Set<string>();
  const suspects = lastOversized.get(page);
  lastOversized.set(page, oversized);
  function captureAll(): void {
    const [whole, retry] = [createCopier(oversized), createCopier(oversized, RETRY_SHARE)];
    const copy: Copier = (value, place) => (suspects?.has(place) ? retry : whole)(value, place);
    for (const source of page.records) {
      slices.set(source, (source.last = captureSlice(page, source, copy)));
    }
  }
  captureAll();
  // The first rows were copied whole. If they hold their own list, any change would show in each
  // of them, and push the record that really changed out of the receipt.
  if (oversized.size > 0) captureAll();
  return slices;
}

/** Slices that hold only one record, so that each of 500 rows need not read all the others. */
export function captureOne(
  page: Exposed,
  sources: RecordSource[],
  itemIn: (source: RecordSource) => unknown,
): Slices {
  const copy = createCopier();
  function narrowed(source: RecordSource): RecordSource {
    const items = (): unknown[] | undefined | null =>
      source.items() && [itemIn(source)].filter((item) => item !== undefined);
    // Through the source, since a slice that kept an inline callback would keep that render's whole list.
    const id = (item: unknown): unknown => idReader(source.options)(item);
    const label =
      source.options.label && ((item: unknown) => source.options.label?.(item as never));
    return { items, options: { ...source.options, id, label } as AnyRecordOptions };
  }
  return new Map(sources.map((source) => [source, captureSlice(page, narrowed(source), copy)]));
}

/** Which lists held a record, and in which view, without their rows or the app's callbacks. */
export function holdersOf(slices: Slices, id: string): Slices {
  const keys = readKeys([id], String, NO_KEYS);
  const empty = { keys, rows: [], items: [], problems: [], idOf: String, label: undefined };
  const holders = [...slices].filter(([, slice]) => slice.keys.index.has(id));
  return new Map(holders.map(([source, slice]) => [source, { ...slice, ...empty }]));
}

function captureSlice(page: Exposed, source: RecordSource, copy: Copier): Slice {
  const { options, last } = source;
  const { type, label, references } = options;
  const idOf = idReader(options);
  const problems: string[] = [];
  const cutFields = new Set<string>();
  const nothing = {
    type,
    label,
    references,
    idOf,
    problems,
    total: undefined,
    keys: NO_KEYS,
    rows: [],
    items: [],
  };

  function note(problem: string, cause?: unknown): void {
    const message = `${nameOf(options)}: ${problem}.`;
    problems.push(message);
    page.reportOnce(message, cause);
  }

  function noteFailure(key: string, thrown: unknown): void {
    // A broken function fails for every record, and the first few failures say enough.
    if (problems.length >= 2) return;
    const id = clip(idOfKey(key), 100);
    note(
      `\`fields\` failed for "${id}" (${messageOf(thrown)}), so its changes are unknown`,
      thrown,
    );
  }

  function copyNested(value: unknown, name: string): Json | undefined {
    const { json, cut } = copy(value, `${type}.${name}`);
    if (cut) cutFields.add(name);
    return json;
  }

  try {
    const items = source.items()?.slice();
    if (!items) return { ...nothing, view: null };
    const keys = readKeys(items, idOf, last?.keys ?? NO_KEYS);
    if (keys.problem) note(keys.problem);
    const view = viewOf(options, copy);
    const rows = project(items, keys, source, copyNested, noteFailure);
    for (const name of cutFields) note(`the field "${name}" ${TOO_LARGE}`);
    return { ...nothing, view, total: current(options.total), keys, rows, items };
  } catch (thrown) {
    note(`they could not be read (${messageOf(thrown)})`, thrown);
    return { ...nothing, view: undefined };
  }
}

/** A record whose fields are unchanged keeps its row object, so the diff compares by identity. */
function project(
  items: readonly unknown[],
  keys: Keys,
  { options: { fields }, last }: RecordSource,
  copyNested: CopyNested,
  onFailure: (key: string, thrown: unknown) => void,
): Slice["rows"] {
  const rows =
    last?.keys === keys
      ? last.rows.slice()
      : keys.list.map((key) => last?.rows[last.keys.index.get(key) ?? -1]);
  for (let i = 0; i < items.length; i++) {
    try {
      const projected = fields(items[i]);
      const known = rows[i];
      if (!known || !isUnchanged(known, projected)) rows[i] = copyFields(projected, copyNested);
    } catch (thrown) {
      rows[i] = undefined;
      onFailure(keys.list[i] as string, thrown);
    }
  }
  return rows;
}

/** It throws for a view that was cut, since a change of page might then look like a deletion. */
export function viewOf({ view, type }: AnyRecordOptions, copy = createCopier()): Json {
  if (view === undefined) return WHOLE;
  const { json, cut } = copy(current(view), `view of ${type}`);
  if (cut) throw new Error(`\`view\` ${TOO_LARGE}`);
  return json ?? WHOLE;
}

/** Whether the source claims to hold every record of its type. */
export function isWhole({ items, options }: RecordSource): boolean {
  return viewOf(options) === WHOLE && (current(options.total) ?? 0) <= (items()?.length ?? 0);
}

function current<Value>(option: Value | (() => Value)): Value {
  return typeof option === "function" ? (option as () => Value)() : option;
}

export function labelOf(label: AnyRecordOptions["label"], item: unknown): { label?: string } {
  try {
    const text: unknown = label?.(item);
    return typeof text === "string" || typeof text === "number" ? { label: String(text) } : {};
  } catch {
    // A label is optional: the id still names the record.
    return {};
  }
}
