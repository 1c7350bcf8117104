import type { CallInfo, ConfirmRequest } from "../../core/index.js";

/** The live call that a request is about. */
export function callOf(request: ConfirmRequest, calls: readonly CallInfo[]): CallInfo | undefined {
  return calls.findLast(
    ({ callId, caller, receipt }) =>
      callId === request.callId && caller === request.caller && !receipt,
  );
}
