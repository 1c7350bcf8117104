import type { ActorRefFrom } from "xstate";
import type { callMachine } from "../../../machines/call.js";
import type { CallContext, CallEvent } from "../../../machines/call.types.js";
import type { JsonObject } from "../../../machines/json.js";
import type { Receipt, ReceiptError } from "../../../machines/receipt.js";
import type { Args, Expectation } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import type { LocateRow } from "../actions/locate.js";
import type { Owner } from "../actions/owner.js";
import type { ParsedArgs } from "../args/parse.js";
import type { SentArgs } from "../args/read.js";
import type { Caller, CallOptions } from "../executor.types.js";
import type { Entry } from "../history/history.js";
import { copyJson } from "../json/copyJson.js";
import type { NoticeWatch } from "../ports.js";
import type { PageChanges, PageSnapshot } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import type { Runtime } from "../runtime.js";

export type CallChanges = PageChanges & { notices: string[] };

/** What a stage tells the chart, before `admit` has masked and bounded it. */
export type Report =
  | Exclude<CallEvent, { type: "args.valid" | "run.returned" | "diff.done" }>
  | { type: "args.valid"; args: Args }
  | { type: "run.returned"; result: unknown }
  | ({ type: "diff.done" } & CallChanges);

/** A live call. The facts that steer it are in its actor alone. */
export interface Call {
  readonly actor: ActorRefFrom<typeof callMachine>;
  readonly callId: string;
  readonly actionId: string;
  readonly caller: Caller;
  readonly signal: AbortSignal | undefined;
  readonly entry: Entry;
  /** For a step or a row, the call that it is part of. */
  readonly flow?: Call | undefined;
  /** For one row of a `many` call, what that call has already settled. */
  readonly row?: Row | undefined;
  /** For an undo, the call to reverse. It is `null` if there is no such call. */
  readonly undoes: Entry | null | undefined;
  /** The action of an earlier call that used this `callId` differently. */
  readonly conflictsWith: string | undefined;
  readonly held: Held;
  readonly facts: () => CallContext;
  /** Sends the chart an event, unless the call has ended. */
  readonly send: (report: Report) => void;
}

/** The real arguments, callbacks and snapshots, which must stay out of the actor. */
export interface Held {
  sent: SentArgs;
  found?: Found;
  args?: ParsedArgs;
  approval?: Approval;
  /** The expectation from the last render before the run. */
  promised?: Expectation | undefined;
  before?: PageSnapshot;
  notices?: NoticeWatch | undefined;
  /** What `run` returned, as it was: `check` gets it unconverted. */
  result?: unknown;
  /** The second snapshot, if the call went on to wait for its outcome. */
  after?: PageSnapshot;
  /** What the action's `outcome` or the rows of a `many` call will report. It never rejects. */
  outcome?: Promise<Report | undefined>;
  /** For a flow, what its steps changed on the server. */
  stepChanges?: TypeDiff[];
  server?: ServerRows | undefined;
  rows?: Rows;
}

export interface Found {
  owner: Owner;
  row: string | undefined;
  /** An undo and a row do not parse arguments: they take those of another call. */
  args?: ParsedArgs | undefined;
  /** For the undo of a `many` call, finds the undo of one of its rows. */
  locateRow?: LocateRow | undefined;
}

/** The called rows, as the server last gave them. */
export interface ServerRows {
  readonly type: string;
  /** Whether a check has read one of them. */
  wasRead?: true;
  covers: (id: string) => boolean;
  get: (id: string) => RecordInfo | undefined;
  fetch: (signal: AbortSignal) => Promise<void>;
  /** Fetches them in the background, unless that is under way. A failure leaves them as they were. */
  refresh: () => void;
  /** Has `get` throw until they are fetched again. */
  forget: () => void;
  /** Whether they have been fetched since. */
  isKnown: () => boolean;
  /** Makes them the "before" of the diff. */
  mark: () => void;
  before: (id: string) => RecordInfo | undefined;
  /** What changed since `mark`, if they were fetched again. */
  diff: () => TypeDiff | undefined;
  /** The same for one of the rows, as last fetched. It calls `ask` to have it fetched again. */
  forRow: (id: string, ask: () => Promise<void>) => ServerRows;
  /** Fetches some of them. */
  fetchSome: (ids: readonly string[], signal: AbortSignal) => Promise<void>;
}

/** The rows of a `many` call. */
export interface Rows {
  /** Those that have not failed yet, in the order in which they were sent. */
  readonly open: Set<string>;
  readonly all: readonly string[];
  readonly failures: Map<string, ReceiptError>;
  locate: LocateRow;
  /** The call of each row that was started. */
  readonly calls: Map<string, Entry>;
}

export interface Row {
  id: string;
  args: ParsedArgs;
  locate: LocateRow;
  server: ServerRows | undefined;
}

/** What the person was shown, and so what their approval is for. */
export interface Approval {
  /** Opens the prompt, or shows it again after an invalid edit. */
  ask: () => void;
  close: () => void;
  /** The edit that the person approved. `asShown` makes its parse agree with what they saw. */
  readEdit: () => { sent: SentArgs; asShown: (parsed: ParsedArgs) => ParsedArgs };
  /** What is no longer as the person saw it. */
  whyStale: () => string | undefined;
  /** The rows of a `many` call that are no longer as the person saw them. */
  staleRows: () => string[];
}

/** A call past `validate`. The chart guarantees it; the type only records it. */
export interface ValidCall extends Call {
  readonly held: Held & Required<Pick<Held, "found" | "args">>;
}

/** What sets apart a call that the library starts. */
export interface Origin {
  /** For a step or a row, the call that it is part of, and the `callId` that it was given. */
  flow?: Call;
  callId?: string;
  row?: Row;
  /** The rows of a call have a history of their own, or 500 of them would push out all other calls. */
  runtime?: Runtime;
  isUndo?: true;
}

export type StartStep = (
  action: string,
  args: unknown,
  options: CallOptions,
  origin: Origin,
) => Promise<Receipt>;

/** Catches the circles that no declaration shows, because their flows are never mounted together. */
export function isInsideFlow({ flow }: Pick<Call, "flow">, actionId: string): boolean {
  return flow !== undefined && (flow.actionId === actionId || isInsideFlow(flow, actionId));
}

/** An undo may bring back a row that the server no longer has. */
export function isUndo({ undoes, row, flow }: Call): boolean {
  return Boolean(undoes ?? (row && flow?.undoes));
}

/** What a callback is told of a row on a server. */
export function fetchedOf({ found: { row }, server }: ValidCall["held"]): { fields?: JsonObject } {
  const fields = row === undefined ? undefined : server?.before(row)?.fields;
  return fields ? { fields: copyJson(fields) } : {};
}
