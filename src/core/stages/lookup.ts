import type { CallEvent } from "../../../machines/call.types.js";
import { REACHES_ITSELF } from "../actions/availability.js";
import { locate } from "../actions/locate.js";
import { actionOf } from "../actions/owner.js";
import { rowIn } from "../args/parse.js";
import type { Call, ValidCall } from "../calls/call.js";
import { whyStale } from "./approval.js";

const MAX_ROW = 200;

export function lookUp(call: Call): void {
  call.waited = false;
  call.send(findAction(call));
}

/** Finds the action afresh. A second look must find the same owner as the first. */
export function findAction(call: Call): CallEvent {
  const { page, secrets, sent } = call;
  const location = locate(page, call.actionId, rowIn(sent.value));
  if (location.owner) secrets.learn(sent.value, actionOf(location.owner).sensitive);
  if (location.action?.record)
    location.action.record = secrets.quote(location.action.record, MAX_ROW);
  if (location.refusal) {
    const { action, refusal } = location;
    return { type: refusal.type, detail: secrets.quote(refusal.detail), ...(action && { action }) };
  }

  const { owner, row } = location;
  if (isInsideFlow(call, call.actionId)) {
    return { type: "lookup.unavailable", action: location.action, detail: REACHES_ITSELF };
  }
  if (call.found && call.found.owner !== owner) {
    const detail = "The action was replaced by another with the same id while the call waited";
    return { type: call.shown ? "lookup.stale" : "lookup.unavailable", detail };
  }
  const stale = call.shown && whyStale(call as ValidCall, call.shown);
  if (stale) return { type: "lookup.stale", detail: secrets.quote(stale) };

  call.found = { owner, row };
  const { expect, timeout, steps } = owner.declared;
  call.expectation ??= expect;
  return {
    type: "lookup.found",
    action: location.action,
    ...(expect && { expect: expect.desc }),
    ...(steps && { isFlow: true }),
    timeouts: {
      run: timeout ?? page.timeouts.run,
      expect: expect?.timeout ?? page.timeouts.expect,
    },
  };
}

/** Catches the circles that no declaration shows, because their flows are never mounted together. */
export function isInsideFlow({ flow }: Pick<Call, "flow">, actionId: string): boolean {
  return flow !== undefined && (flow.actionId === actionId || isInsideFlow(flow, actionId));
}
