import type { ActorRefFrom } from "xstate";
import type { callMachine } from "../../../machines/call.js";
import type { CallContext, CallEvent } from "../../../machines/call.types.js";
import type { JsonObject } from "../../../machines/json.js";
import type { Receipt, ReceiptError } from "../../../machines/receipt.js";
import type { Args, Expectation } from "../actions/declaration.js";
import type { RecordInfo } from "../actions/listing.types.js";
import type { LocateRow, Location } from "../actions/locate.js";
import type { Owner } from "../actions/owner.js";
import type { ParsedArgs } from "../args/parse.js";
import type { SentArgs } from "../args/read.js";
import type { Caller, LateResult, RowStanding, UnsavedValue } from "../executor.types.js";
import type { Entry, History } from "../history/history.js";
import type { Requests } from "../outcome/judgeRequests.js";
import type { NoticeWatch, Submission } from "../ports.js";
import type { Condition } from "../query/query.js";
import type { PageChanges, PageSnapshot } from "../records/changes.js";
import type { TypeDiff } from "../records/diff.js";
import type { FullRecord } from "../records/find.js";
import type { ServerRows } from "../resources/serverRows.js";

export type CallChanges = PageChanges & { notices: string[]; canUndo?: boolean };

/** What a stage tells the chart, before `admit` has masked and bounded it. */
export type Report =
  | Exclude<CallEvent, { type: "args.valid" | "run.returned" | "diff.done" }>
  | { type: "args.valid"; args: Args }
  | { type: "run.returned"; result: unknown }
  | ({ type: "diff.done" } & CallChanges);

/** What the history keeps of a call beside its receipt. None of it steers the call. */
export interface Details extends Pick<Entry, "label" | "values" | "attempt" | "lateCause"> {
  late?: LateResult;
  rows?: RowStanding;
}

/** How a call was asked for. */
export interface Origin {
  readonly callId: string;
  readonly actionId: string;
  readonly caller: Caller;
  readonly signal: AbortSignal | undefined;
  /** The rows of a call have a history of their own, or 500 of them would push out all other calls. */
  readonly history: History;
  /** For a flow's step or one row of a `many` call, the call that it is part of. */
  readonly parent?: Call | undefined;
  /** Marks one row of a `many` call, and holds what that call has fetched of it. */
  readonly row?: { server: ServerRows | undefined } | undefined;
  /** An undo and a row find their action in their own way, and not by id. */
  readonly locate?: ((call: Call) => Location) | undefined;
  /** For an undo and its rows, the `callId` of the call that it reverses. */
  readonly undoes?: string | undefined;
  /** The action of an earlier call that used this `callId` differently. */
  readonly conflictsWith?: string | undefined;
}

export interface ChildOrigin extends Omit<Origin, "callId" | "caller" | "parent"> {
  /** A step's number or a row's id. It follows the parent's `callId` in the child's own. */
  name: string | number;
}

export interface Unstarted {
  readonly call: Call;
  readonly start: (onEnd?: (receipt: Receipt) => void) => void;
}

/** A live call. The facts that steer it are in its actor alone. */
export interface Call extends Origin {
  readonly actor: ActorRefFrom<typeof callMachine>;
  readonly entry: Entry;
  readonly held: Held;
  readonly facts: () => CallContext;
  /** Sends the chart an event, unless the call has ended. */
  readonly send: (report: Report) => void;
  /** Adds to the call's entry in the history, also after the call has ended. */
  readonly note: (details: Details) => void;
  /** Creates a call that is part of this one. */
  readonly createChild: (origin: ChildOrigin, args: unknown) => Unstarted;
}

/**
 * The real arguments, callbacks and snapshots, which must stay out of the actor. Each field is
 * written only by the file that is named above it.
 */
export interface Held {
  // call/lookup.ts
  found?: Found;
  /** The expectation from the last render before the run. */
  promised?: Expectation | undefined;

  // call/validate.ts
  /** What the caller sent, or the person's edit of it. */
  sent: SentArgs;
  args?: ParsedArgs;

  // call/confirm.ts
  approval?: Approval;

  // call/run.ts
  /** What `run` returned, as it was: `check` gets it unconverted. */
  result?: unknown;

  // changes/compare.ts
  before?: PageSnapshot;
  /** The second snapshot, if the call went on to wait for its outcome. */
  after?: PageSnapshot;
  notices?: NoticeWatch | undefined;
  /** All of the records that the receipt has a part of. */
  described?: TypeDiff[];
  /** For a flow, what its steps changed on the server. */
  stepChanges?: TypeDiff[];

  // outcome/earlierWrites.ts
  /** For a read, the earlier writes that are live or have ended lately. */
  earlierWrites?: Entry[];

  // outcome/requests.ts
  requests?: Requests;

  // outcome/newPage.ts
  /** Where a redirect that `run` or `outcome` threw leads. */
  redirectedTo?: string;

  // outcome/submitted.ts
  submission?: Submission;

  // outcome/outcome.ts
  /** What the outcome will report. It never rejects. */
  outcome?: Promise<Report>;

  // resources/calledRows.ts
  server?: ServerRows;
  /** By type, the rows of resources that the check has read, and that were not called. */
  others?: Map<string, ServerRows>;

  // changes/declared.ts
  target?: Target;

  // children/many.ts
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

/** What is kept of the one row that a call changes, for its declared check and its undo. */
export interface Target {
  /** What `sets` gave just before the run. */
  readonly values: JsonObject | undefined;
  /** The called row just before the run: its fields as JSON, and copies in the app's own types. */
  readonly before: (RecordInfo & { own: Args; item: unknown }) | undefined;
  /** Its fields on the page as soon as `run` had returned, when nobody else can have changed them. */
  atOnce?: JsonObject | undefined;
  /** The fields of it that the check read before the run. */
  readonly checked: Set<string>;
  /** The row that the run was seen to add. */
  created?: { id: string; type: string | undefined; record: FullRecord };
}

/** The rows of a `many` call. */
export interface Rows {
  /** Those that have not failed yet, in the order in which they were sent. */
  readonly open: Set<string>;
  readonly all: readonly string[];
  /** For a call with a filter, what a row must still meet. */
  readonly where?: Condition[];
  readonly failures: Map<string, RowFailure>;
  readonly locate: LocateRow;
  /** The call of each row that was started. */
  readonly calls: Map<string, Entry>;
}

export type RowFailure = Pick<ReceiptError, "message"> & Omit<RowStanding["list"][number], "id">;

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
  /** The unsaved values that the person was asked about. */
  unsaved: () => readonly UnsavedValue[];
}

/** A call past `validate`. The chart guarantees it; the type only records it. */
export interface ValidCall extends Call {
  readonly held: Held & Required<Pick<Held, "found" | "args">>;
}
