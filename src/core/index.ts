export type { CallState } from "../../machines/call.types.js";
export type { Json, JsonObject } from "../../machines/json.js";
export type {
  Changes,
  ErrorCode,
  FailureReceipt,
  FieldMoves,
  Receipt,
  RecordChanges,
  RowResults,
  StepResult,
  SuccessReceipt,
} from "../../machines/receipt.js";
export type { Timeouts } from "../../machines/timeouts.js";
export type {
  Action,
  ActionKind,
  CheckResult,
  Expectation,
  Flow,
  FlowStep,
  Handoff,
  RecordRef,
  RunContext,
} from "./actions/declaration.js";
export type {
  ActionInfo,
  Fidelity,
  PageDescription,
  Primitive,
  RecordInfo,
  ScopeInfo,
  Tool,
  ViewInfo,
} from "./actions/listing.types.js";
export type { ParamsSchema } from "./args/schema.js";
export { createExecutor } from "./executor.js";
export type {
  AuditEntry,
  AuditRecord,
  Caller,
  CallInfo,
  CallOptions,
  Clock,
  ConfirmRequest,
  Executor,
  ExecutorEvent,
  ExecutorOptions,
  LateResult,
  Policy,
  PolicyDecision,
  PolicyRequest,
  RowChange,
  UndoneCall,
  UnsavedValue,
  RowStanding,
  TimelineEntry,
} from "./executor.types.js";
export type { RecordHandle } from "./records/handle.js";
export type { RecordOptions } from "./records/source.js";
export type { ResourceOptions } from "./resources/resource.js";
export type { Limits } from "./settings.js";
