import type { ItemOf, UntypedFields } from "../records/handle.js";

/** The literal types here keep `"won"` from being widened to `string` before it is checked. */
type Literal = "" | 0 | 0n | true | {} | null | undefined | [] | Literal[] | Literals;
type Literals = { [key: string]: Literal };

/** Whatever `sets` returns. */
export type SetValues = object | Literals;

/** The name that the compiler's error gives for a misspelt field. */
export interface NotAnExposedField<Name> {
  "~notAnExposedField": Name;
}

/** An argument of unknown type, as a form's are, can be checked only at run time. */
type ValueFor<Fields, Name, Given> = Name extends keyof Fields
  ? unknown extends Given
    ? unknown
    : Fields[Name] | undefined
  : NotAnExposedField<Name>;

/**
 * What `sets` may return, given that it returns `Given`. TypeScript does not look for excess keys
 * in what a callback returns, so each key of `Given` is checked. The branch that is never taken is
 * where `Given` and `Sets` are inferred. They are the same type, but an `undo` that is written above
 * `sets` fixes `Sets` before it is known, and the check must not depend on that.
 */
export type SetFields<Fields, Sets, Given> = [Given] extends [unknown]
  ? [Given] extends [never]
    ? { [Name in keyof Fields]?: Fields[Name] | undefined }
    : string extends keyof Given
      ? object
      : Given extends PromiseLike<unknown>
        ? Partial<Fields> & { then?: undefined }
        : { [Name in keyof Given]: ValueFor<Fields, Name, Given[Name]> } & object
  : Sets | Given;

/** The old values of the fields in `Sets`. One that the call may leave out may be missing. */
export type Revert<Fields, Sets> = string extends keyof Fields
  ? Fields
  : [Sets] extends [never]
    ? Partial<Fields>
    : string extends keyof Sets
      ? Partial<Fields>
      : Pick<Fields, AlwaysSet<Sets> & keyof Fields> &
          Partial<Pick<Fields, keyof Sets & keyof Fields>>;

type AlwaysSet<Sets> = {
  [Name in keyof Sets]-?: undefined extends Sets[Name] ? never : Name;
}[keyof Sets];

type Id = string | number;

type NewRecord<Creates> =
  | Id
  | { id: Id }
  | (unknown extends ItemOf<Creates> ? UntypedFields & { then?: undefined } : ItemOf<Creates>);

/** What `run` returns. With `creates`, that has to tell the new record's id. */
export type Returned<Data, Creates> = undefined extends Creates
  ? Data
  : NewRecord<Creates> | PromiseLike<NewRecord<Creates>>;
