import type { JsonObject } from "../../../machines/json.js";
import type { Receipt } from "../../../machines/receipt.js";
import type { OutputOf, ParamsSchema } from "../args/schema.js";
import type { Returned, Revert, SetFields, SetValues } from "../changes/declared.types.js";
import type { CopyOf, FieldsOf, ItemOf, RecordType } from "../records/handle.js";

export type Args = Record<string, unknown>;

/**
 * What an action does. It informs the policy and sets the default of `confirm`, but enforces
 * nothing.
 *
 * @example
 * const kind: ActionKind = "danger";
 */
export type ActionKind = "read" | "write" | "danger";

/**
 * The row that a declaration is for. A number beyond `Number.MAX_SAFE_INTEGER` is refused, because
 * it may have been rounded to another row's id. The model sees the first row's description and
 * params, and the strictest `kind`. The tool is listed as available while any row is. `type` is a
 * handle or a type's name.
 *
 * @example
 * const record: RecordRef = { type: "order", id: "o1" };
 */
export type RecordRef = string | number | { type?: RecordType; id: string | number };

export type NoParams = ParamsSchema<{}>;

/** The schema's output, plus `record` for a row action. */
export type ArgsOf<Params extends ParamsSchema, Row> = [Row] extends [undefined]
  ? OutputOf<Params>
  : OutputOf<Params> & { record: string };

/**
 * `true` means that the state holds, and no other truthy value does. `false` or a reason means "not
 * yet". `{ fail }` means "never", and ends the wait.
 *
 * @example
 * const check = (): CheckResult => open.length === 0 || `${open.length} tasks are open`;
 */
export type CheckResult = boolean | string | { fail: string };

/** Other libraries say `description`. This has the compiler name the right key. */
export interface NoDescription {
  /** @deprecated The key is `desc`. */
  description?: "Write `desc` in place of `description`";
}

/**
 * The state that an action promises.
 *
 * @example
 * const saved: Expectation = { desc: "The draft is saved", check: () => !isDirty };
 */
export interface Expectation<CallArgs = Args, Data = unknown> extends NoDescription {
  /** The promised state, such as "No task remains open". */
  desc: string;
  /**
   * Called once before `run`, and then after React commits, at each commit of a declaring hook, on
   * `executor.notify()`, every 100 ms and at the deadline. It may be async, but an answer that is
   * pending at the deadline is too late. The call does not wait for a suspended transition, or for
   * longer than `timeouts.settle`, so prefer a check that has to turn true. If it held before a
   * write that changes nothing exposed, the receipt has a warning. A check that reads `data` cannot
   * answer before the run.
   *
   * If the component leaves the screen during the call, its last check counts only if it was false
   * before the run, or if it could not answer then and the component simply unmounted. A remounted
   * component with the same `desc` can always answer. A crash into your own error boundary adds a
   * warning, provided that the failed render reached the hook. A crash of the whole tree is
   * `EXECUTION_FAILED`. If the provider unmounts, the last render decides, with a warning.
   */
  check: (context: {
    args: CallArgs;
    data: Data;
    /**
     * An exposed record's current fields, or `undefined` if it is gone. For the called row, `type`
     * defaults to the declaration's. It throws, which counts as "not yet", if the page cannot show
     * that the record is gone:
     * - Its list is loading, has moved to another `view`, or has unmounted with no whole list of
     *   that type in its place.
     * - It was never loaded, and only part of its type is.
     * - It is the called row, and was not exposed before the run either.
     * - Records of two types share the id, and no type is given.
     */
    record: <Type extends RecordType = string>(
      id: string | number,
      type?: Type,
    ) => CopyOf<FieldsOf<Type>> | undefined;
  }) => CheckResult | PromiseLike<CheckResult>;
  /** How long the check may take to return true, in milliseconds. Defaults to `timeouts.expect`. */
  timeout?: number;
}

interface Fetched<Fields> {
  /** For a row of a resource, a JSON copy of its fields on the server before the run. */
  fields?: Fields;
}

export interface AvailableContext<
  Id = string | undefined,
  Fields = JsonObject,
> extends Fetched<Fields> {
  record: Id;
}

/**
 * The second argument of `run`.
 *
 * @example
 * const run = (_: object, { signal }: RunContext) => fetch("/api/sync", { signal });
 */
export interface RunContext<Fields = JsonObject> extends Fetched<Fields> {
  /** Aborts when the call times out or is cancelled. */
  signal: AbortSignal;
  callId: string;
  /** Says how far a long run has come. Each time that `done` grows, the run's deadline starts again. */
  progress: (done: number, total: number) => void;
}

/** What `outcome` is told of the call that ran. */
export interface RanContext<
  CallArgs = Args,
  Data = unknown,
  Fields = JsonObject,
> extends Fetched<Fields> {
  args: CallArgs;
  /** What `run` returned, as it was. */
  data: Data;
  /** Aborts when the wait times out or is cancelled. */
  signal: AbortSignal;
}

/** What an undo is told of its row. The values are the app's own, so a date is still a `Date`. */
export interface UndoneRow<Item, Fields, Old> {
  /** The call's own fields, with their old values. */
  revert: Old;
  /** The row as it is now, with `revert` applied. For the undo of a create, the created row. */
  fields: Fields;
  /** The whole item from before the call, with the fields that are not exposed. */
  item: Item;
}

export interface Undo<CallArgs = Args, Data = unknown, Row = Fetched<JsonObject>> {
  /**
   * Reverses the call. It gets that call's `args` and `data`, and its row's `revert`, `fields` and
   * `item`. Write `revert` to undo an update, and `item` to restore a deleted row.
   */
  run: (
    context: Omit<RanContext<CallArgs, Data>, "fields"> & Pick<RunContext, "progress"> & Row,
  ) => unknown;
  /** Without it, the records that the call changed must come back to what they were. */
  check?: Expectation<CallArgs, Data>["check"];
  /** For an undo that the server confirms later. Here `data` is what `undo.run` returned. */
  outcome?: (context: Omit<RanContext<CallArgs>, "fields"> & Row) => unknown;
}

/** The handle or name of the called row's type. */
type TypeOf<Row, Rows> = [Rows] extends [undefined]
  ? [Row] extends [{ type: infer Type }]
    ? Type
    : string
  : Rows;

type CopyFor<Row, Rows> = CopyOf<FieldsOf<TypeOf<Row, Rows>>>;

/** The fields that `sets` may name. Without a row or `creates`, there are none. */
type Settable<Row, Rows, Creates> = undefined extends Creates
  ? [Row | Rows] extends [undefined]
    ? {}
    : FieldsOf<TypeOf<Row, Rows>>
  : FieldsOf<Creates>;

type UndoneBy<Row, Rows, Creates, Sets> = undefined extends Creates
  ? [Row | Rows] extends [undefined]
    ? Fetched<JsonObject>
    : UndoneRow<
        ItemOf<TypeOf<Row, Rows>>,
        FieldsOf<TypeOf<Row, Rows>>,
        Revert<FieldsOf<TypeOf<Row, Rows>>, Sets>
      >
  : Pick<UndoneRow<never, FieldsOf<Creates>, never>, "fields">;

/** With `many`, the prompt is about all the rows, so `summary` gets `records`. */
type SummaryArgs<Params extends ParamsSchema, Row, Many> = [Many] extends [true]
  ? OutputOf<Params> & { records: string[] }
  : ArgsOf<Params, Row>;

/** What function tools, element tools and flows all declare. */
export interface ActionBase<
  Params extends ParamsSchema,
  Data,
  Row,
  Rows,
  Many = false,
  Creates = undefined,
  Sets = never,
  Given = never,
> extends NoDescription {
  /** Also the tool's name: up to 64 letters, digits, `_` and `-`, starting with a letter or `_`. */
  id: string;
  /** What the action does, for the model. */
  desc: string;
  /** @default "write" */
  kind?: ActionKind;
  /**
   * A zod object, or any Standard Schema that gives JSON Schema.
   *
   * If the arguments fail as sent, these slips are corrected where the schema allows only one
   * reading: nothing, `null` or `""` for the arguments; an object that was encoded twice; `null`
   * for an optional param; JSON text for a number, boolean, array or object; and a number for
   * `record`. Nothing else is guessed.
   *
   * An argument that the schema would strip, at any depth, is `INVALID_PARAMS`. Without `params`,
   * every argument is. To accept extra keys, use `z.looseObject()` or `z.record()`.
   */
  params?: Params;
  /**
   * Returns `true`, `false` or the reason why not, synchronously. A throw counts as a reason. An
   * unavailable action stays listed.
   */
  available?: (
    context: AvailableContext<
      [Row | Rows] extends [undefined] ? undefined : string,
      CopyFor<Row, Rows>
    >,
  ) => boolean | string;
  /** With `"once"`, the person may allow it until reload. @default "always" for danger, else false */
  confirm?: false | "once" | "always";
  /** The sentence that the prompt shows. If it changes under the prompt, the approval is stale. */
  summary?: (args: SummaryArgs<Params, Row | Rows, Many>) => string;
  /**
   * The values that the row will have. The call succeeds only when the row holds them, the prompt
   * shows them beside the old ones, and `undo` gets the old ones as `revert`. A value of `undefined`
   * is left out. `fields` is the called row before the call, and is empty if there is none.
   *
   * @example
   * sets: ({ amount }, { fields }) => ({ total: fields.total + amount }),
   */
  sets?: (
    args: ArgsOf<Params, Row | Rows>,
    context: { fields: Settable<Row, Rows, undefined> },
  ) => SetFields<Settable<Row, Rows, Creates>, Sets, Given>;
  /**
   * The type of the record that the call adds. `run` returns the new id, or an object that has it,
   * and the call succeeds only when that record exists.
   *
   * @example
   * creates: deals,
   * run: (values) => api.create(values),
   */
  creates?: Creates;
  /** The call succeeds only when its row is gone. */
  deletes?: boolean;
  /** Any other state that the call promises. Beside `sets`, `creates` or `deletes`, both must hold. */
  expect?: Expectation<ArgsOf<Params, Row | Rows>, Awaited<Data>>;
  /** This row's record. Declarations that differ only in `record` form one tool. */
  record?: Row;
  /**
   * One tool for every exposed record, or for those of one type, given by its handle or its name.
   * `args.record` is the id, as a string.
   */
  forRecords?: Rows;
  /** With `forRecords`, one call and one prompt take `records`, `each` or `where`. Callbacks still get one row. */
  many?: Many;
  /**
   * For a change that the server confirms later. The call gives the queue back, and succeeds only
   * when this resolves.
   *
   * @example
   * run: () => ({ saved: deleteWithUndoBar() }),
   * outcome: ({ data }) => data.saved,
   */
  outcome?: (
    context: RanContext<ArgsOf<Params, Row | Rows>, Awaited<Data>, CopyFor<Row, Rows>>,
  ) => unknown;
  /**
   * Lets `executor.undo` and the model's `undo_call` reverse a successful call. `revert` has the
   * keys of `sets` in its type if `sets` is written above `undo`.
   *
   * @example
   * undo: { run: ({ args, revert }) => api.update(args.record, revert) },
   */
  undo?: Undo<
    ArgsOf<Params, Row | Rows>,
    Awaited<Data>,
    NoInfer<UndoneBy<Row, Rows, Creates, Sets>>
  >;
  /** Params that the person supplies in the prompt. The model can neither send nor see them. */
  ask?: readonly (keyof NoInfer<OutputOf<Params>> & string)[];
  /** Params that are masked in actors, the inspector, history and receipts. */
  sensitive?: readonly (keyof NoInfer<OutputOf<Params>> & string)[];
  /** Characters of JSON in `data`. Defaults to the executor's `limits.data`. */
  dataLimit?: number;
}

/**
 * A function tool: an action that calls your code. An unknown key is refused, because it may be a
 * safeguard that would not apply. If two components declare one id, the second takes over when the
 * first unmounts.
 *
 * @example
 * const ping: Action = { id: "ping", desc: "Answer with pong.", kind: "read", run: () => "pong" };
 */
export interface Action<
  Params extends ParamsSchema = NoParams,
  Data = unknown,
  Row extends RecordRef | undefined = undefined,
  Rows extends true | RecordType | undefined = undefined,
  Many extends boolean = false,
  Creates extends RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
> extends ActionBase<Params, Data, Row, Rows, Many, Creates, Sets, Given> {
  /**
   * Called at most once per call. Return the promise of any slow work, so that the call waits for it.
   * The result becomes the receipt's `data`, whose type is inferred if `run` is written above `expect`.
   *
   * Do not call another action from it: a synchronous attempt is refused, and one that is awaited
   * later waits until `run` times out.
   */
  run: (
    args: ArgsOf<Params, Row | Rows>,
    context: RunContext<CopyFor<Row, Rows>>,
  ) => Returned<Data, Creates>;
  /**
   * How long `run` may take, in milliseconds. Defaults to the executor's `timeouts.run`. The wait
   * for the promised state has its own limit, `expect.timeout`.
   */
  timeout?: number;
}

/**
 * Something that only the person can do, such as signing in. The call waits until `expect` holds.
 *
 * @example
 * const signIn: Handoff = {
 *   id: "sign_in",
 *   desc: "Have the person sign in.",
 *   handoff: "Sign in to your bank",
 *   expect: { desc: "The person is signed in", check: () => user !== null },
 * };
 */
export interface Handoff<
  Params extends ParamsSchema = NoParams,
  Row extends RecordRef | undefined = undefined,
  Rows extends true | RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
> extends HandoffBase<Params, Row, Rows, Sets, Given> {
  expect: Expectation<ArgsOf<Params, Row | Rows>, undefined>;
}

interface HandoffBase<Params extends ParamsSchema, Row, Rows, Sets, Given> extends Omit<
  ActionBase<Params, undefined, Row, Rows, false, undefined, Sets, Given>,
  "many" | "outcome" | "creates"
> {
  /** The instruction that the person sees. */
  handoff: string;
  run?: undefined;
}

/** A declared change can take the place of a handoff's `expect`. */
export type AnyHandoff<Params extends ParamsSchema, Row, Rows, Sets, Given> = HandoffBase<
  Params,
  Row,
  Rows,
  Sets,
  Given
> &
  ({ expect: object } | { sets: object } | { deletes: true });

/**
 * One call of a flow. Its functions are called when its turn comes, and must be synchronous.
 *
 * @example
 * const step: FlowStep = { action: "fill_name", args: ({ name }) => ({ text: name }) };
 */
export interface FlowStep<FlowArgs = Args> {
  action: string;
  /** `receipts` are those of the steps so far, skipped ones left out. */
  args?: Args | ((args: FlowArgs, receipts: readonly Receipt[]) => Args);
  /** `false` skips the step. */
  when?: boolean | ((args: FlowArgs, receipts: readonly Receipt[]) => boolean);
  /** How long the step waits for its action, in milliseconds. Defaults to `timeouts.expect`. */
  timeout?: number;
}

/**
 * Several calls as one action.
 *
 * @example
 * const save: Flow = { id: "save", desc: "Save.", steps: [{ action: "open" }, { action: "ok" }] };
 */
export interface Flow<
  Params extends ParamsSchema = NoParams,
  Row extends RecordRef | undefined = undefined,
  Rows extends true | RecordType | undefined = undefined,
  Data = undefined,
  Creates extends RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
> extends ActionBase<Params, Data, Row, Rows, false, Creates, Sets, Given> {
  steps: readonly FlowStep<ArgsOf<Params, Row | Rows>>[];
  /** Called once every step has succeeded. What it returns becomes the receipt's `data`. */
  result?: (
    args: ArgsOf<Params, Row | Rows>,
    receipts: readonly Receipt[],
  ) => Returned<Data, Creates>;
}

/** A type of record as a declaration names it: by its handle, by its name, or `true` for any. */
export type AnyType = true | RecordType;

export interface Restored {
  item: unknown;
  fields: JsonObject;
  label?: string;
  /** Whether the call declared `deletes`. Otherwise the row may only have left a view. */
  isDeclared: boolean;
  /** Whether the undo has a check of its own, which then judges the values. */
  hasCheck: boolean;
}

/** Any of the three, as the core reads it. */
export interface AnyAction extends Omit<
  ActionBase<ParamsSchema<Args>, unknown, RecordRef, true | string, boolean>,
  | "available"
  | "summary"
  | "expect"
  | "outcome"
  | "undo"
  | "forRecords"
  | "sets"
  | "creates"
  | "deletes"
> {
  forRecords?: AnyType;
  sets?: (args: Args, context: { fields: Args }) => unknown;
  creates?: AnyType;
  deletes?: boolean;
  /** For an undo whose call declared no `sets`: values for the prompt to show, which are not checked. */
  putsBack?: Args;
  /** For the undo of a deletion, the row as it was. */
  restores?: Restored;
  outcome?: (context: RanContext) => unknown;
  undo?: {
    run: (context: object) => unknown;
    check?: Expectation["check"];
    outcome?: (context: object) => unknown;
  };
  handoff?: string;
  available?: (context: AvailableContext) => unknown;
  summary?: (args: Args) => string;
  expect?: Expectation;
  run?: (args: Args, context: RunContext) => unknown;
  steps?: readonly FlowStep[];
  result?: (args: Args, receipts: readonly Receipt[]) => unknown;
  timeout?: number;
}

export function kindOf(action: AnyAction): ActionKind {
  return action.kind ?? "write";
}

export function rowIdOf(record: RecordRef | undefined): string | undefined {
  const id = typeof record === "object" ? record?.id : record;
  return id === undefined ? undefined : String(id);
}

export function typeNameOf(type: AnyType | undefined): string | undefined {
  return typeof type === "string" ? type : (type as { type?: string } | undefined)?.type;
}

/** The type of the records that a row action is about, if it names one. */
export function recordTypeOf({ record, forRecords }: AnyAction): string | undefined {
  if (forRecords) return typeNameOf(forRecords);
  return typeof record === "object" ? typeNameOf(record?.type) : undefined;
}

export function isRowAction(action: AnyAction): boolean {
  return action.record !== undefined || Boolean(action.forRecords);
}

/** The argument that names a row action's row or rows. */
export function rowParamOf({ many }: AnyAction): "record" | "records" {
  return many ? "records" : "record";
}
