// Whole receipts, for actions that are described by their id. `{ id }` is one that was never found.
const actionOf = (action) =>
  typeof action === "string" ? { id: action, description: action } : action;

export const row = (id, record) => ({ id, description: id, record });

const UNCHANGED = { observed: false };

export const NO_RECORD_CHANGES = { added: [], removed: [], updated: [], reordered: false };

export function recordsChanged(changes) {
  return { observed: true, records: { ...NO_RECORD_CHANGES, ...changes } };
}

export function succeeded(action, rest = {}) {
  return { ok: true, action: actionOf(action), changed: UNCHANGED, ...rest };
}

/** `cause` is the message without the advice that its code always ends with. */
export function refused(action, code, cause, rest = {}) {
  const message = [cause, ADVICE[code]].filter(Boolean).join(" ");
  return { ok: false, action: actionOf(action), error: { code, message }, ran: false, ...rest };
}

export function failedAfterRun(action, code, cause, rest = {}) {
  return refused(action, code, cause, { ran: true, changed: UNCHANGED, ...rest });
}

export function unavailable(action, reason, rest = {}) {
  const cause = `"${actionOf(action).id}" is unavailable: ${reason}.`;
  return refused(action, "ACTION_UNAVAILABLE", cause, rest);
}

export function cancelledBeforeRun(action) {
  return refused(action, "CANCELLED", "The call was cancelled before the action ran.");
}

export function cancelledAfterRun(action, rest = {}) {
  const cause = `The call was cancelled after the action had started. ${UNKNOWN}`;
  return failedAfterRun(action, "CANCELLED", cause, rest);
}

const LOOK_FIRST = "Read the page before trying again.";
const UNKNOWN = `Its outcome is unknown: it may still take effect. ${LOOK_FIRST}`;

const ADVICE = {
  CALL_ID_CONFLICT: "Use a new callId.",
  ACTION_NOT_FOUND: "Call read_page to see what the page has now.",
  ACTION_UNAVAILABLE: "Try again only after that has changed.",
  APPROVAL_STALE: "Nothing ran. Call again to ask for a new approval.",
  INVALID_PARAMS: "Correct the arguments and call again.",
  PERMISSION_DENIED: "Tell the person instead of trying again.",
  CONFIRMATION_DECLINED: "Do not try again unless they ask.",
  CONFIRMATION_TIMEOUT: "Ask the person whether to go on.",
  EXECUTION_FAILED:
    "The same call will fail again unless that cause goes away, so tell the person.",
  EXECUTION_TIMEOUT: UNKNOWN,
  FORM_INVALID: "Correct the arguments and call again.",
  STEP_FAILED: "Earlier steps were not undone.",
  EXPECTATION_FAILED: `Do not report success. ${LOOK_FIRST}`,
};
