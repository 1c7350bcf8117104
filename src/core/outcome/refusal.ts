// Reads what `run` or `outcome` returned or threw as the server's answer, where it is one.
import type { ReceiptError } from "../../../machines/receipt.js";
import { LOST, lostBehindProxy, type Refusal } from "../../../machines/refusal.js";
import { CodedError } from "../actions/codedError.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";

// What `fetch` rejects with in Chromium, Firefox, Safari and Node. It has no code.
const NO_ANSWER =
  /^(TypeError: )?(Failed to fetch|NetworkError when attempting to fetch resource\.|Load failed|fetch failed)( \(.*\))?$/;
const NO_ANSWER_CODES =
  /^(ERR_NETWORK|ECONN(RESET|ABORTED)|ETIMEDOUT|(FETCH|TIMEOUT)_ERROR|TimeoutError)$/;
const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND)$/;
// Many fetch wrappers throw no more than this, which tells the person nothing.
const STATUS_LINE = /^HTTP \d+[\w '-]*$/;

interface Thrown extends Partial<Record<"status" | "statusCode" | "code" | "name", unknown>> {
  response?: Thrown;
  cause?: Thrown;
}

interface Failure {
  refusal: Refusal;
  /** The error that one of the library's own actions has made. */
  error: ReceiptError | undefined;
  isOwnAbort: boolean;
}

/** What it means that `run` or `outcome` threw this. `signal` is the one that it was given. */
export function classifyThrown(
  thrown: unknown,
  signal: AbortSignal,
  seen?: number,
  isApps = true,
): Failure {
  const refusal = refusalIn(thrown, seen);
  const ours = thrown instanceof CodedError ? thrown : undefined;
  const isWorded = isApps && !ours && !STATUS_LINE.test(refusal.detail);
  return {
    refusal: { ...refusal, appReason: isWorded ? refusal.detail : ours?.appReason },
    error: ours?.toReceiptError(),
    isOwnAbort: isOwnAbort(thrown, signal),
  };
}

/** A request that we aborted may have reached the server all the same, so its outcome stays unknown. */
function isOwnAbort(thrown: unknown, signal: AbortSignal): boolean {
  const { name, cause } = Object(thrown) as Partial<Error>;
  const isAbort = [thrown, cause].includes(signal.reason) || /abort|cancel/i.test(String(name));
  return signal.aborted && isAbort;
}

/** `seen` is the status of a failed request of the call, which says what an error without a status was about. */
function refusalIn(thrown: unknown, seen?: number): Refusal {
  const detail = messageOf(thrown);
  return { detail, status: statusOf(thrown, detail) ?? seen };
}

function statusOf(thrown: unknown, message: string): number | undefined {
  try {
    const { status, statusCode, response, code, name, cause } = Object(thrown) as Thrown;
    const known = [status, statusCode, response?.status].find((it) => typeof it === "number");
    if (known && known >= 400) return lostBehindProxy(known);
    if (NEVER_SENT.test(String(cause?.code))) return undefined;
    const hasCode = [code, status, name].some((it) => NO_ANSWER_CODES.test(String(it)));
    return hasCode || NO_ANSWER.test(message) ? LOST : undefined;
  } catch {
    // Anything can be thrown, also an object whose getters throw.
    return undefined;
  }
}

/** A `Response` that is not ok, or the `{ error }` with which many clients answer a request that failed. */
export function refusalReturned(result: unknown, seen?: Refusal): Refusal | undefined {
  try {
    // openapi-fetch returns the `Response` beside the error.
    const answers = [result].flat().map((it) => (isObject(it) && "error" in it ? it.response : it));
    const failed = answers.find((it) => isResponse(it) && it.status >= 400) as Response | undefined;
    const sure = seen && { detail: seen.detail, status: seen.status };
    if (!failed) return isObject(result) && result.error ? sure : undefined;
    return seen?.status === lostBehindProxy(failed.status) ? sure : refusalIn(failed);
  } catch {
    // The receipt reports a result that cannot be read.
    return undefined;
  }
}

function isResponse(value: unknown): value is Response {
  return Object.prototype.toString.call(value) === "[object Response]";
}
