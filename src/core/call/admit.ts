import type { CallEvent } from "../../../machines/call.types.js";
import type { JsonObject } from "../../../machines/json.js";
import type { ReceiptAction } from "../../../machines/receipt.js";
import type { Args } from "../actions/declaration.js";
import { isObject } from "../json/compare.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { MASK, type Secrets } from "../secrets/secrets.js";
import { admitChanges } from "./admitChanges.js";
import { admitError, admitRows } from "./admitFeedback.js";
import { admitResult } from "./admitResult.js";
import type { Call, Report } from "./call.js";

type AdmitNeeds = Pick<Runtime, "secrets" | "limits">;

// Long enough for a list of schema issues.
const MAX_PROBLEM = 2_000;
const MAX_ID = 200;

/**
 * Turns a stage's report into events for the chart. It is the one place where a call's secrets are
 * masked and its texts are cut, so nothing that the actor, the inspector or a receipt holds has to be.
 */
export function admit(report: Report, call: Call, runtime: AdmitNeeds): CallEvent[] {
  switch (report.type) {
    case "args.valid":
      return admitArgs(report.args, call, runtime);
    case "run.returned":
      return admitResult(report.result, call, runtime);
    case "diff.done":
      return [{ type: report.type, ...admitChanges(report, runtime.secrets) }];
    case "run.rejected":
      return [{ ...report, error: admitError(report.error, runtime.secrets) }];
    case "rows.done":
    case "rows.refused":
      return [{ ...report, extras: admitRows(report.extras, runtime.secrets) }];
    default:
      return [admitTexts(report, runtime.secrets)];
  }
}

function admitArgs(
  given: Args,
  { actor, held }: Call,
  { secrets, limits }: AdmitNeeds,
): CallEvent[] {
  // An edit goes into the receipt, which is bounded more tightly than a call's arguments.
  const isEdit = actor.getSnapshot().value !== "validate";
  const args = { ...given };
  for (const name of secretParamsOf(held.found?.owner.declared))
    if (name in args) args[name] = MASK;
  const { json, cut } = secrets.toJson(args, isEdit ? limits.data : limits.args);
  const valid: CallEvent = { type: "args.valid", args: isObject(json) ? (json as JsonObject) : {} };
  const detail = `The edited arguments were cut to ${limits.data} characters in this receipt.`;
  return isEdit && cut ? [{ type: "warning", detail }, valid] : [valid];
}

function admitTexts(report: CallEvent, secrets: Secrets): CallEvent {
  const event = { ...report };
  if ("detail" in event && event.detail) {
    event.detail = secrets.quote(
      event.detail,
      event.type === "args.invalid" ? MAX_PROBLEM : undefined,
    );
  }
  if ("expect" in event && event.expect) event.expect = secrets.quote(event.expect);
  if ("action" in event && event.action) event.action = admitAction(event.action, secrets);
  return event;
}

function admitAction({ id, description, record }: ReceiptAction, secrets: Secrets): ReceiptAction {
  return {
    id,
    ...(description !== undefined && { description: secrets.quote(description) }),
    ...(record !== undefined && { record: secrets.quote(record, MAX_ID, "record") }),
  };
}
