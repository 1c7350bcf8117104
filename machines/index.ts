export { callMachine } from "./call.js";
export type {
  CallContext,
  CallEffect,
  CallEvent,
  CallInput,
  CallState,
  FeatureEffect,
} from "./call.types.js";
export { flowMachine } from "./flow.js";
export type { FlowContext, FlowEffect, FlowEvent, FlowInput, FlowOutput } from "./flow.types.js";
export type { Json, JsonObject } from "./json.js";
export type {
  Changes,
  ErrorCode,
  FailureReceipt,
  FieldMoves,
  Receipt,
  ReceiptAction,
  ReceiptError,
  RecordChanges,
  RowResults,
  StepResult,
  SuccessReceipt,
} from "./receipt.js";
export type { Timeouts } from "./timeouts.js";
