import type { ActorRefFrom } from "xstate";
import type { Timeouts } from "../../machines/timeouts.js";
import type { turnMachine } from "../../machines/turn.js";
import type { Access, Inquiry } from "./access/access.js";
import type { AnyAction } from "./actions/declaration.js";
import type { Listed } from "./actions/listing.js";
import type { ActionInfo, ScopeInfo, Tool } from "./actions/listing.types.js";
import type { Registration } from "./actions/registration.js";
import type { Policies } from "./approval/policies.js";
import type { PromptChange, Prompts } from "./approval/prompts.js";
import type {
  Caller,
  CallInfo,
  Clock,
  ConfirmRequest,
  Executor,
  Policy,
  UnsavedValue,
} from "./executor.types.js";
import type { Entry, History } from "./history/history.js";
import type { Inspection } from "./inspection.js";
import type { Filter } from "./outcome/requests.js";
import type { ElementPort, Intent, Journal, NoticesPort, ScopesPort, UiPort } from "./ports.js";
import type { RecordSource } from "./records/source.js";
import type { StateSource } from "./records/state.js";
import type { Reporter } from "./reporter.js";
import type { Resource } from "./resources/resource.js";
import type { Limits } from "./settings.js";

export { commitsInARow, isRouterOverdue, mayBePolicysEcho } from "../../machines/ageLimits.js";
export { type ArrivalEffect, arrivalMachine, isRestOverdue } from "../../machines/arrival.js";
export { type FocusEffect, focusMachine } from "../../machines/focus.js";
export { type GestureEffect, gestureMachine } from "../../machines/gesture.js";
export { NEXT_REQUEST_TIMEOUT, type SaveEffect, saveMachine } from "../../machines/save.js";
export {
  CONTROL_POLL_INTERVAL,
  CONTROL_TIMEOUTS,
  debouncesTimeout,
  fieldTimeout,
  silenceTimeout,
} from "../../machines/controlTimeouts.js";
export { submissionMachine } from "../../machines/submission.js";
export type {
  FormSign,
  Reply,
  SubmissionEffect,
  SubmissionInput,
  SubmissionOutput,
} from "../../machines/submission.types.js";
export { isFinal } from "../../machines/refusal.js";
export { SOME_CHANGE } from "../../machines/receipt.js";
export { isAboutSize } from "../../machines/warnings.js";
export { type Access, type Inquiry, noAccess } from "./access/access.js";
export { withholdNews } from "./access/news.js";
export { withholdInTool, withholdReason } from "./access/tools.js";
export { REASONS } from "./actions/availability.js";
export { listActions } from "./actions/listing.js";
export { READ_PAGE, UNDO_CALL } from "./actions/checkDeclaration.js";
export {
  type AnyAction,
  type Args,
  type NoParams,
  recordTypeOf,
  rowIdOf,
  typeNameOf,
} from "./actions/declaration.js";
export type { ElementInfo } from "./actions/listing.types.js";
export { CodedError } from "./actions/codedError.js";
export { WHERE } from "./actions/whereSchema.js";
export { read, validateRead } from "./query/read.js";
export { readPage } from "./actions/readPage.js";
export { askOne } from "./approval/policies.js";
export { propertiesOf, requiredOf, schemaOfParams } from "./args/schema.js";
export { simpleParams } from "./args/simpleParams.js";
export { isThenable, soon } from "./attempt.js";
export type { Warn } from "./call/check.js";
export { promiseOf } from "./changes/declared.js";
export { summaryOfUndone } from "./changes/undo.js";
export { isInDoubt, isUndone, offeredUndo, offersUndo } from "./changes/undoable.js";
export { type Chart, createChart, type Effects } from "./chart.js";
export { RefusedSave, Rejection } from "./actions/codedError.js";
export { isBusy, unloadedLists } from "./children/loading.js";
export { whenCommitted } from "./commits.js";
export { fingerprintOf } from "./history/claims.js";
export type { Entry } from "./history/history.js";
export { isObject, sameJson } from "./json/compare.js";
export { clip, messageOf } from "./json/text.js";
export { isUnknown, UNKNOWN_CODES } from "./outcome/late.js";
export { hasFailed, ignoreRequestsTo, isSideTraffic } from "./outcome/judgeRequests.js";
export { isOpen } from "./outcome/pending.js";
export { watchLoads } from "./outcome/requests.js";
export { observeRequests } from "./outcome/timings.js";
export { type Sent, wrap } from "./outcome/traffic.js";
export type {
  ElementPort,
  Flush,
  FormUse,
  Intent,
  Lineage,
  NoticeWatch,
  RunStart,
  Press,
  Obstacles,
  ParamWords,
  Submitting,
  UiPort,
} from "./ports.js";
export { OWN_UI } from "./ports.js";
export type { Condition } from "./query/query.js";
export { containsText } from "./query/values.js";
export { type FieldValues, PARTLY_LOADED } from "./records/changes.js";
export { findRecord } from "./records/find.js";
export type { AnyHandoff } from "./actions/declaration.js";
export type { SetValues } from "./changes/declared.types.js";
export type { RecordType, UntypedFields } from "./records/handle.js";
export { listRecords } from "./records/list.js";
export { captureSlices } from "./records/slice.js";
export { type AnyRecordOptions, type RecordSource, refusalOfRecords } from "./records/source.js";
export { captureState } from "./records/state.js";
export { watchNewValues, watchRecords } from "./records/watch.js";
export { refusalOfResource } from "./resources/checkResource.js";
export { getRows } from "./resources/getRows.js";
export type { Resource } from "./resources/resource.js";
export { searchRows } from "./resources/searchRows.js";
export { sixAtATime } from "./resources/sixAtATime.js";
export { secretParamsOf } from "./secrets/secretParams.js";
export { MASK } from "./secrets/secrets.js";
export { createVault } from "./secrets/vault.js";
export { AMOUNT_RULE, EXECUTOR_OPTIONS, isAmount } from "./settings.js";
export {
  checkOptions,
  extraOptionsProblem,
  nearKey,
  optionsProblem,
  refuseExtraOptions,
  unknownKeyProblem,
} from "./spelling.js";

type Detach = () => void;

/** What the library's other folders may do with an executor. Users never see it. */
export interface Host extends Reporter {
  /** Starts a declaration that a component keeps up to date. */
  declare: (declared: AnyAction, element?: ElementPort) => Registration;
  /** Adding a source that is already there changes nothing. */
  addRecords: (source: RecordSource) => Detach;
  addState: (source: StateSource) => Detach;
  setScopes: (scopes: ScopesPort) => void;
  attachUi: (ui: UiPort) => Detach;
  /** Applies the policy of a provider that is rendering for the first time, until one has mounted. */
  announcePolicy: (policy: Policy) => void;
  /** If a provider with a policy goes, calls are denied. */
  addProvider: Policies["addProvider"];
  sweepProviders: Policies["sweep"];
  /** A fallback is asked only while there is no other handler. */
  addPrompt: (handler: (request: ConfirmRequest) => unknown, isFallback: boolean) => Detach;
  /** Ends an open request whose handler has gone, with no other to take it over. */
  abandonPrompt: () => void;

  /** Says that something declared may have changed. `onChange` listeners are called once a turn. */
  notify: () => void;
  /** Says that a provider's whole tree has crashed, which fails a call that has run. */
  notifyCrash: (thrown: unknown) => void;
  onChange: (listener: () => void) => Detach;
  onCall: (listener: (call: CallInfo) => void) => Detach;

  actions: () => ActionInfo[];
  /** The given actions and `read_page`, as a model is told of them. */
  tools: (actions: ActionInfo[], stable?: boolean, access?: Access) => Tool[];
  /** Asks the policies, if there are any, what a caller may read. */
  askAccess: (caller: Caller) => Inquiry | undefined;
  /** The mounted declarations with this id: one, or one for each row. */
  ownersOf: (id: string) => Iterable<{ declared: AnyAction; element: ElementPort | undefined }>;
  scopes: () => ScopeInfo[];
  /** What `readPage` reads. That function is no method, so that an app can load it later. */
  page: Listed &
    Filter & {
      uis: Set<UiPort>;
      timeouts: Timeouts;
      policies: Pick<Policies, "add" | "list">;
      prompts: Pick<Prompts, "ask" | "close" | "cover">;
      history: Pick<History, "recall">;
      limits: Limits;
      journals: Map<string, Journal>;
      notices?: Set<NoticesPort>;
      /** The test agent adds this, and each chat then puts its turn in it. */
      turns?: Set<ActorRefFrom<typeof turnMachine>>;
      unsavedOf?: (call: Intent) => UnsavedValue[];
      resources: ReadonlyMap<string, Resource>;
    };
  /** For an actor outside the core, so that it keeps the same time and shows in the inspector. */
  clock: Clock;
  inspection: Inspection | undefined;
  entryOf: (call: Pick<CallInfo, "actor">) => Entry | undefined;
  openRequest: () => ConfirmRequest | undefined;
  promptChange: () => PromptChange | undefined;
  now: () => number;
}

// Registered, so that an executor survives a hot reload of the library and a second bundle of it.
export const HOST = Symbol.for("surehand.host");

export function hostOf(executor: Executor): Host {
  const host = (executor as { [HOST]?: Host } | undefined)?.[HOST];
  if (!host) throw new Error("Expected an executor. Pass the result of createExecutor().");
  return host;
}
export { ownTimers } from "./runtime.js";
