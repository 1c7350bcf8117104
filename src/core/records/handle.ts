import type { Json, JsonObject } from "../../../machines/json.js";

// oxlint-disable-next-line typescript/no-explicit-any -- a type's name says nothing about its items
type Untyped = any;

export type UntypedFields = Record<string, Untyped>;

/**
 * Stands for one type of record in `forRecords`, `creates`, `record` and a check's `record()`, and
 * carries the types of its items and fields. `useRecords` and `useResource` return one, which stays
 * the same between renders. As a prop, it need only name the fields that the child uses.
 *
 * @example
 * interface BoardProps {
 *   deals: RecordHandle<Deal, Pick<Deal, "stage">>;
 * }
 */
export interface RecordHandle<
  Item = Untyped,
  Fields = unknown extends Item ? UntypedFields : Partial<Item>,
> {
  readonly type?: string | undefined;
  /** Only the type checker has this. */
  readonly "~types"?: { item: Item; fields: Fields };
}

/** A handle, or a type's name. */
export type RecordType = string | RecordHandle<unknown, unknown>;

export type ItemOf<Type> = [Type] extends [RecordHandle<infer Item, unknown>] ? Item : Untyped;

export type FieldsOf<Type> = [Type] extends [RecordHandle<unknown, infer Fields>]
  ? [keyof Fields] extends [never]
    ? UntypedFields
    : Fields
  : UntypedFields;

/** The JSON copy of a row's fields, in which a date is its ISO text. */
export type CopyOf<Fields> = string extends keyof Fields ? JsonObject : AsJson<Fields>;

type AsJson<Value> = unknown extends Value
  ? Json
  : Value extends string | number | boolean | null
    ? Value
    : Value extends { toJSON(): infer Given }
      ? AsJson<Given>
      : Value extends bigint
        ? string
        : Value extends Iterable<infer Entry>
          ? AsJson<Entry>[]
          : Value extends undefined | symbol | ((...args: never[]) => unknown)
            ? never
            : { [Key in keyof WithOptionalKeys<Value>]: AsJson<Value[Key & keyof Value]> };

/** JSON leaves out a key whose value is `undefined`. */
type WithOptionalKeys<Value> = Partial<Value> & {
  [Key in keyof Value as undefined extends Value[Key] ? never : Key]: Value[Key];
};
