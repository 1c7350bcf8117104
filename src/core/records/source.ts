import type { Json, JsonObject } from "../../../machines/json.js";
import { typeNameOf } from "../actions/declaration.js";
import { isObject } from "../json/compare.js";
import { unknownKeyProblem } from "../spelling.js";
import type { RecordType, UntypedFields } from "./handle.js";
import type { Keys } from "./keys.js";

/** For each field that holds an id or a list of ids, the type of the records that it refers to. */
export type References<Fields> = { readonly [Name in keyof Fields]?: RecordType };

interface RecordOptionsBase<Item, Fields = object> {
  /** Tells one kind of record from another, such as `"order"`. */
  type?: string;
  /** Names the record in receipts and prompts. */
  label?: (item: Item) => string;
  /** The only values of an item that the agent and the diff see. */
  fields: (item: Item) => Fields;
  /** Lets a query name a related field: `{ customer: "customer" }` allows `"customer.city"`. */
  references?: NoInfer<References<Fields>>;
  /**
   * Names the loaded slice of server data, such as `{ page, search }`. Another view is reported as
   * `viewChanged`, never as records added or removed.
   */
  view?: string | number | object | (() => string | number | object);
  /** How many records there are in all, loaded or not. */
  total?: number | (() => number | undefined);
}

/**
 * How a list's items become records. `id` defaults to `item.id`, so it is required for items that
 * have none. The functions run when a call needs them, never in render, and their values are
 * copied, so a store may change its items in place.
 *
 * @example
 * const options: RecordOptions<Task> = { type: "task", fields: ({ done }) => ({ done }) };
 */
export type RecordOptions<Item, Fields extends object = UntypedFields> = RecordOptionsBase<
  Item,
  Fields
> &
  ([Item] extends [{ id: string | number }]
    ? { id?: (item: Item) => string | number }
    : { id: (item: Item) => string | number });

export type AnyRecordOptions = RecordOptionsBase<unknown> & { id?: (item: unknown) => unknown };

/** One exposed list. A hook replaces `items` and `options` at each commit. */
export interface RecordSource {
  items: () => readonly unknown[] | undefined | null;
  options: AnyRecordOptions;
  /** The latest snapshot. The next one shares whatever did not change with it. */
  last?: Slice;
}

/** What one source held at one moment. */
export interface Slice {
  readonly type: string | undefined;
  /** `null` while loading, and `undefined` if the source could not be read. */
  readonly view: Json | undefined;
  readonly total: number | undefined;
  readonly keys: Keys;
  /** `undefined` where `fields` threw. */
  readonly rows: readonly (JsonObject | undefined)[];
  /** Kept for `label`, which is called only for the few records that a receipt names. */
  readonly items: readonly unknown[];
  readonly idOf: (item: unknown) => unknown;
  readonly label: AnyRecordOptions["label"];
  readonly references?: object | undefined;
  /** Why a diff of this slice may be incomplete. */
  readonly problems: readonly string[];
}

/** A misspelt `view` would make another page of the list look like a deletion. */
const KEYS = ["id", "type", "label", "fields", "references", "view", "total"];

/** Why a source with these options must not be exposed. */
export function refusalOfRecords(options: Referring): string | undefined {
  const problem = unknownKeyProblem(options, KEYS) ?? referencesProblem(options);
  return problem && `${nameOf(options)} were refused: ${problem}`;
}

interface Referring {
  type?: string | undefined;
  references?: unknown;
}

export function referencesOf({ references }: Referring): Record<string, string> {
  const entries = Object.entries(references ?? {}) as [string, RecordType][];
  return Object.fromEntries(entries.map(([field, type]) => [field, typeNameOf(type) as string]));
}

export function referencesProblem(options: Referring): string | undefined {
  const isValid =
    options?.references === undefined ||
    (isObject(options.references) &&
      Object.values(referencesOf(options)).every((type) => type && typeof type === "string"));
  if (isValid) return undefined;
  return '`references` must give a type for each field, such as { customer: "customer" }.';
}

export function createRecordSource<Item>(
  items: () => readonly Item[] | undefined,
  options: RecordOptions<Item>,
): RecordSource {
  const refusal = refusalOfRecords(options);
  if (refusal) throw new Error(refusal);
  if (typeof items !== "function" || typeof options?.fields !== "function") {
    throw new Error(
      "exposeRecords needs a function that returns the items, and a `fields` function.",
    );
  }
  return { items, options: options as AnyRecordOptions };
}

export function idReader({ id }: AnyRecordOptions): (item: unknown) => unknown {
  return id ?? ownId;
}

function ownId(item: unknown): unknown {
  return (item as { id?: unknown }).id;
}

export function nameOf({ type }: { type?: string | undefined }): string {
  return type === undefined ? "Records" : `Records of type "${type}"`;
}

/** The `type` key of an entry, which is there only if one was declared. */
export function typed(type: string | undefined): { type?: string } {
  return type === undefined ? {} : { type };
}
