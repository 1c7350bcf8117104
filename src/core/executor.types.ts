import type { ActorRefFrom, InspectionEvent, Observer } from "xstate";
import type { callMachine } from "../../machines/call.js";
import type { CallState } from "../../machines/call.types.js";
import type { Json, JsonObject } from "../../machines/json.js";
import type { ErrorCode, FieldMoves, Receipt } from "../../machines/receipt.js";
import type { Timeouts } from "../../machines/timeouts.js";
import type {
  Action,
  ActionKind,
  AnyHandoff,
  Args,
  Flow,
  NoParams,
  RecordRef,
} from "./actions/declaration.js";
import type { PageDescription, RecordInfo, Tool } from "./actions/listing.types.js";
import type { ParamsSchema } from "./args/schema.js";
import type { SetValues } from "./changes/declared.types.js";
import type { RecordHandle, RecordType, UntypedFields } from "./records/handle.js";
import type { RecordOptions } from "./records/source.js";
import type { ResourceOptions } from "./resources/resource.js";
import type { Limits } from "./settings.js";

/**
 * Who makes a call. It is any string, and tells the policy. Any caller but `"app"` and `"devtools"` is
 * taken for a model, so its receipts leave out what the policy does not let it read.
 *
 * @example
 * await executor.call("save", {}, { caller: "voice" });
 */
export type Caller = "app" | "assistant" | "webmcp" | "devtools" | (string & {});

/**
 * The call that a policy is asked about.
 *
 * @example
 * const isLarge = ({ args }: PolicyRequest) => Number(args.amount) > 100;
 */
export interface PolicyRequest {
  action: { id: string; kind: ActionKind; record?: string };
  /** Parsed, and not masked. */
  args: Args;
  /**
   * The called row's fields, if there is such a row. For a row of a resource, reading this has the
   * row fetched first, and the policy is then asked again.
   */
  readonly record?: JsonObject | undefined;
  /** For one row of a `many` call, how many rows the call has. */
  rowCount?: number;
  caller: Caller;
  /** For an undo, the `callId` of the call that it reverses. `args` are that call's. */
  undoes?: string;
  /**
   * Nobody made this call of `read_page`. The answer decides whether the caller is shown the page,
   * or the type in `args`, by other ways, and it never opens a prompt.
   */
  implicit?: true;
}

/**
 * A policy's answer. The strictest of all policies and the action's `confirm` wins.
 *
 * @example
 * const decision: PolicyDecision = { deny: "This account is read-only" };
 */
export type PolicyDecision = "allow" | "confirm" | { deny: string };

/**
 * Decides each call that has valid arguments. A policy that throws, times out or answers anything
 * else denies.
 *
 * @example
 * const readOnly: Policy = ({ action }) => (action.kind === "read" ? "allow" : { deny: "Read-only" });
 */
export type Policy = (request: PolicyRequest) => PolicyDecision | PromiseLike<PolicyDecision>;

/**
 * What a call would change in one row. Not masked.
 *
 * @example
 * const change: RowChange = { id: "d1", label: "Acme", values: { stage: ["open", "won"] } };
 */
export interface RowChange {
  id: string;
  label?: string;
  values: FieldMoves;
}

/**
 * A value in a field that is not saved, and that the call would send or may lose.
 *
 * @example
 * const note: UnsavedValue = { risk: "sent", field: "note", label: "Note", value: "Ring tw" };
 */
export interface UnsavedValue {
  /** Whether the call would send the value, or may replace or discard it. */
  risk: "sent" | "lost";
  field: string;
  /** The control's label, or `""`. */
  label: string;
  /** What the control shows. It is missing for a password, and for an omitted or sensitive field. */
  value?: string | string[] | boolean;
}

/**
 * One of the calls that "Undo all" asks about.
 *
 * @example
 * const call: UndoneCall = { action: "send_mail", summary: "Send a mail", changes: [], canUndo: false };
 */
export interface UndoneCall {
  action: string;
  /** The action's `summary`, or the first sentence of its description. */
  summary: string;
  /** Its records, masked, each with the values that the call left and those that the undo puts back. */
  changes: RowChange[];
  /** How many more records it changed. */
  unlisted?: number;
  canUndo: boolean;
}

/**
 * A call that waits for the person's approval. An answer after `signal` has aborted is ignored.
 *
 * @example
 * executor.onConfirm((request: ConfirmRequest) =>
 *   confirm(request.summary ?? request.action.description) ? request.approve() : request.decline(),
 * );
 */
export interface ConfirmRequest {
  callId: string;
  caller: Caller;
  action: { id: string; description: string; kind: ActionKind; record?: string };
  /** The arguments in the form that an edit takes. Not masked. */
  args: JsonObject;
  /** The JSON Schema of `args`, and the names among them that a prompt should hide. */
  inputSchema: JsonObject;
  sensitive: readonly string[];
  /** The called row, if the page exposes it. */
  record?: RecordInfo;
  /** For a `many` call, the rows that would run. */
  records?: RecordInfo[];
  /**
   * For an action with `sets`, and for an undo, the old and new values of each row that would run.
   * A value that would stay as it is appears too.
   */
  changes?: RowChange[];
  /** The unsaved values that the call would send, or may lose. A prompt must show them. */
  unsaved?: readonly UnsavedValue[];
  /** The `changes` that an edit would have. It is `undefined` if the edit is invalid. */
  preview: (args: unknown) => Promise<RowChange[] | undefined>;
  /** The params that the person has to supply, through `approve({ args })`. */
  ask?: readonly string[];
  /** What the person is to do in the app. There is nothing to approve: the call ends when it is done. */
  handoff?: string;
  /** For an undo, the `callId` of the call that it reverses. `action` and `summary` are that call's. */
  undoes?: string;
  /** For the assistant's "Undo all", the turn's calls, last first. The approval is for all their undos. */
  undoesAll?: readonly UndoneCall[];
  /** The `callId` of an earlier try whose outcome is unknown. The person has to be told of it. */
  repeats?: string;
  /** With `repeats`, the sentence that tells them, in English. */
  warning?: string;
  summary?: string;
  /**
   * The summary that an edit would have. A prompt that lets the person edit shows this in place of
   * `summary`. It is `undefined` if the edit is invalid, or if the action has no summary.
   */
  summarize: (args: unknown) => Promise<string | undefined>;
  /** From `useConfirmation`: the row or the summary has changed, so approving will run nothing. */
  stale?: true;
  /** What was wrong with the last edit. */
  problem?: string;
  /** The params that `problem` is about. */
  invalidParams?: string[] | undefined;
  /** Whether `remember` has any effect: the action says `"once"`, and no policy asked. */
  canRemember: boolean;
  /** Aborts when the prompt should close, for whatever reason. */
  signal: AbortSignal;
  /**
   * `args` replaces all of the arguments. If they are invalid, the request is delivered again with
   * `problem`. `run` gets the arguments as they were parsed for the prompt or the edit, even if a
   * default would now give others.
   */
  approve: (answer?: { args?: unknown; remember?: boolean }) => void;
  /** The reason goes into the receipt. */
  decline: (reason?: string) => void;
}

/**
 * The third argument of `executor.call`.
 *
 * @example
 * const options: CallOptions = { caller: "assistant", signal: AbortSignal.timeout(60_000) };
 */
export interface CallOptions {
  /**
   * Makes delivery safe to repeat. A caller that repeats a `callId` gets the first receipt, even a
   * failed one, and nothing runs again. With another action or other arguments, it gets
   * `CALL_ID_CONFLICT`. `""` counts as none.
   */
  callId?: string | number;
  /** Aborting it ends the call with `CANCELLED`. */
  signal?: AbortSignal;
  /** @default "app" */
  caller?: Caller;
}

/**
 * One state that a call has entered.
 *
 * @example
 * const last: TimelineEntry | undefined = call.timeline.at(-1);
 */
export interface TimelineEntry {
  state: CallState;
  /** When the state was entered, in milliseconds on the executor's clock. */
  at: number;
}

/**
 * What became known after a call had ended: the answer to an unknown outcome, or that the page took
 * back a successful change.
 *
 * @example
 * const late: LateResult | undefined = executor.calls().at(-1)?.late;
 */
export interface LateResult {
  ok: boolean;
  message: string;
  /** What to pass to `executor.undo`, if the change that has now been confirmed can be undone. */
  undo?: string;
}

/**
 * How the rows of a `many` call stand, with their late results taken into account.
 *
 * @example
 * const isSettled = ({ unknown }: RowStanding) => unknown === 0;
 */
export interface RowStanding {
  ok: number;
  /** Refused before the run, or known to have failed. */
  failed: number;
  /** They ran, and nothing shows yet whether they took effect. */
  unknown: number;
  /** The call was stopped, or gave up, before their turn. */
  notSent: number;
  /** The first 50 that did not succeed: the failed ones, then the unknown, then those not sent. */
  list: {
    id: string;
    label?: string;
    status: "failed" | "unknown" | "notSent";
    code: ErrorCode;
    /** The cause alone, such as the server's or the policy's reason, without advice for a model. */
    reason?: string;
    /** Of that cause, the app's or the server's own words, to show the person. It may be empty. */
    appReason?: string | undefined;
  }[];
}

/**
 * A live or recent call. It is replaced, never changed, as the call moves on.
 *
 * @example
 * const live: CallInfo[] = executor.calls().filter((call) => !call.receipt);
 */
export interface CallInfo {
  readonly callId: string;
  readonly caller: Caller;
  readonly actionId: string;
  /** For a step, the `callId` of its flow. */
  readonly flowCallId?: string;
  readonly actor: ActorRefFrom<typeof callMachine>;
  readonly timeline: readonly TimelineEntry[];
  readonly receipt?: Receipt;
  readonly late?: LateResult;
  /** For a `many` call that has ended. */
  readonly rows?: RowStanding;
  /** For an undo, the `callId` of the call that it reverses. */
  readonly undoes?: string;
}

/**
 * What `executor.subscribe` sends.
 *
 * @example
 * executor.subscribe((event) => event.type === "call" && console.log(event.call.receipt));
 */
export type ExecutorEvent = { type: "tools" } | { type: "call"; call: CallInfo };

/**
 * XState's clock, such as its `SimulatedClock`.
 *
 * @example
 * const clock: Clock = new SimulatedClock();
 */
export interface Clock {
  setTimeout(callback: () => void, milliseconds: number): unknown;
  clearTimeout(id: unknown): void;
  now?(): number;
}

/** An inspector of `@statelyai/inspect` or of `@statelyai/sdk/inspect`. */
export interface Inspector {
  adapter?: object;
  event?(...args: never[]): void;
  snapshot?(...args: never[]): void;
}

/**
 * One record that changed during a call.
 *
 * @example
 * const record: AuditRecord = { id: "d1", called: true, change: "updated", values: { n: [1, 2] } };
 */
export interface AuditRecord {
  type?: string;
  id: string;
  /** For a record that was added or removed. */
  label?: string;
  /** Whether the call was for this record, or created it. Any other may be someone else's work. */
  called: boolean;
  change: "added" | "updated" | "removed";
  /** It came or went in a list of which only a part is loaded, so it may be on another page of it. */
  mayHaveMoved?: true;
  /** The fields that changed. An added or removed record has all of its exposed fields. */
  values: FieldMoves;
}

/**
 * A finished call, or a late result of one. It is plain JSON, with secrets masked.
 *
 * @example
 * const changedDeal = (entry: AuditEntry) => entry.records.some(({ id }) => id === "d1");
 */
export interface AuditEntry {
  callId: string;
  caller: Caller;
  actionId: string;
  /** For a step, the `callId` of its flow. */
  flowCallId?: string;
  /** For an undo, the `callId` of the call that it reverses. */
  undoes?: string;
  /** The parsed arguments, after any edit. They are missing if they never passed validation. */
  args?: JsonObject;
  approved: boolean;
  /** Whether the person approved in this call's prompt, in an earlier one, or in that of "Undo all". */
  approval?: "prompt" | "remembered" | "undoAll";
  /** Whether the person changed the arguments. */
  edited: boolean;
  /** In ISO form. A late result's `endedAt` is when it became known. */
  startedAt: string;
  endedAt: string;
  /** Every record that changed, and none for a read. For a late failure, those that have gone back. */
  records: AuditRecord[];
  /** The same for the exposed state. */
  state: { key: string; from: Json; to: Json }[];
  /** The whole receipt, with nothing withheld by the policy. A late result does not change it. */
  receipt: Receipt;
  /** It is there only in the entry of a late result, and counts for more than the receipt. */
  late?: LateResult;
}

/** The part of OpenTelemetry's `Tracer` that is used. */
export interface Tracer {
  startSpan(
    name: string,
    options: { attributes: Record<string, string | boolean>; startTime: number },
    context?: TraceContext,
  ): Span;
}

/** The part of OpenTelemetry's `Span` that is used. */
export interface Span {
  addEvent(name: string, attributes: Record<string, never>, time: number): unknown;
  setAttribute(key: string, value: string): unknown;
  setStatus(status: { code: number }): unknown;
  end(time: number): unknown;
}

/** OpenTelemetry's `Context`. */
export interface TraceContext {
  getValue(key: symbol): unknown;
  setValue(key: symbol, value: unknown): TraceContext;
  deleteValue(key: symbol): TraceContext;
}

/**
 * The options of `createExecutor`. An unknown option throws.
 *
 * @example
 * const options: ExecutorOptions = { timeouts: { run: 60_000 }, onError: console.warn };
 */
export interface ExecutorOptions {
  policy?: Policy;
  /** XState's inspection callback, for every actor. */
  inspect?: ((event: InspectionEvent) => void) | Observer<InspectionEvent>;
  /** What Stately's `createBrowserInspector()`, or its SDK's `createInspector()`, returns. */
  inspector?: Inspector;
  clock?: Clock;
  timeouts?: Partial<Timeouts>;
  limits?: Partial<Limits>;
  /**
   * Narrows which of the requests that a write starts are its outcome. It is asked only about those
   * that can write. With `false`, nothing of the page's is wrapped.
   */
  requests?: false | ((request: { method: string; url: string }) => boolean);
  /** Receives mistakes in the app's declarations, with secrets masked. @default console.error */
  onError?: (error: Error) => void;
  /** Receives one entry for each finished call, and one for each late result. It is not awaited. */
  onAudit?: ((entry: AuditEntry) => unknown) | undefined;
  /** An OpenTelemetry tracer, which gets a span for each call. No arguments or values are sent. */
  tracer?: Tracer | undefined;
}

/**
 * Holds a page's declarations, and runs its calls one at a time.
 *
 * @example
 * const executor: Executor = createExecutor();
 */
export interface Executor {
  /** Declares an action or a flow, and returns a way to take it back. Throws if it is invalid. */
  register: {
    <
      Params extends ParamsSchema = NoParams,
      Row extends RecordRef | undefined = undefined,
      Rows extends true | RecordType | undefined = undefined,
      Data = undefined,
      Creates extends RecordType | undefined = undefined,
      Sets extends SetValues = never,
      Given extends SetValues = never,
    >(
      flow: Flow<Params, Row, Rows, Data, Creates, Sets, Given>,
    ): () => void;
    <
      Params extends ParamsSchema = NoParams,
      Row extends RecordRef | undefined = undefined,
      Rows extends true | RecordType | undefined = undefined,
      Sets extends SetValues = never,
      Given extends SetValues = never,
    >(
      handoff: AnyHandoff<Params, Row, Rows, Sets, Given>,
    ): () => void;
    <
      Params extends ParamsSchema = NoParams,
      Data = unknown,
      Row extends RecordRef | undefined = undefined,
      Rows extends true | RecordType | undefined = undefined,
      Many extends boolean = false,
      Creates extends RecordType | undefined = undefined,
      Sets extends SetValues = never,
      Given extends SetValues = never,
    >(
      action: Action<Params, Data, Row, Rows, Many, Creates, Sets, Given>,
    ): () => void;
  };
  /**
   * Exposes business state. `items` gives `undefined` while it is loading. The function that it
   * returns takes the records back, and is also their handle.
   */
  exposeRecords: <Item, Fields extends object = UntypedFields>(
    items: () => readonly Item[] | undefined,
    options: RecordOptions<Item, Fields>,
  ) => (() => void) & RecordHandle<Item, Fields>;
  /**
   * Lets `read_page` and row actions reach records on the server. The newest of a type is used. The
   * function that it returns takes the resource back, and is also its handle.
   */
  exposeResource: <Item, Fields extends object = UntypedFields>(
    options: ResourceOptions<Item, Fields>,
  ) => (() => void) & RecordHandle<Item, Fields>;
  exposeState: (key: string, value: () => unknown) => () => void;
  /** Calls an action with an object or JSON text. It never rejects. */
  call: (id: string, args?: unknown, options?: CallOptions) => Promise<Receipt>;
  /**
   * Reverses a successful call of an action that declares `undo`. It is a call of its own, through
   * policy and confirmation, and it never rejects.
   *
   * @example
   * const receipt = await executor.call("complete_task", { record: "t1" });
   * if (receipt.undo) await executor.undo(receipt.undo);
   */
  undo: (callId: string | number, options?: CallOptions) => Promise<Receipt>;
  describe: () => PageDescription;
  /**
   * The actions and `read_page`, for any model SDK. `stable` leaves "Unavailable now" out of the
   * descriptions, so that a change of availability does not spoil a provider's prompt cache.
   * With `caller`, they leave out what the policy does not at once allow that caller to read.
   */
  tools: (options?: { stable?: boolean; caller?: Caller }) => Tool[];
  /**
   * The handler added last answers. It is called again, with `problem`, after an invalid edit.
   *
   * A handler that throws denies the call.
   */
  onConfirm: (handler: (request: ConfirmRequest) => unknown) => () => void;
  /** Live and recent calls, oldest first. */
  calls: () => readonly CallInfo[];
  /** Announces each change of `tools()`, and each state that a call enters. */
  subscribe: (listener: (event: ExecutorEvent) => void) => () => void;
  /** Says that state outside React changed, which wakes an expectation at once. */
  notify: () => void;
  /** Cancels every live call, and every later one. */
  dispose: () => void;
}
