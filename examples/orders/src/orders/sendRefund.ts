import type { Refund, RefundRequest, RefundStatus } from "../../contract.ts";
import { api, ApiError, POLL_INTERVAL } from "../api.ts";
import { copy } from "../copy.ts";

export const REFUND_TIMEOUT = 8_000;

/**
 * Sends a refund once, and settles only when the server has said how it ended. If the reply is late
 * or the connection breaks, it calls `onSilence` and keeps asking what became of the request.
 */
export async function sendRefund(json: RefundRequest, onSilence: () => void): Promise<Refund[]> {
  // Made from the operation, so that a retry carries the same key.
  const headers = { "Idempotency-Key": `refund-${json.orders.toSorted().join("+")}` };
  try {
    return await inTime<Refund[]>("refunds", { method: "POST", headers, json });
  } catch (error) {
    if (error instanceof ApiError) throw error;
  }

  onSilence();
  // The request may still be on its way, so one answer that knows of no refund does not settle it.
  for (let wasIdle = false; ; await sleep(POLL_INTERVAL)) {
    const status = await inTime<RefundStatus>("refunds/status", { headers }).catch(() => undefined);
    if (status?.paid) return status.paid;
    const isIdle = status?.isPending === false;
    if (isIdle && wasIdle) throw new Error(status.refusal ?? copy.refund.broken);
    wasIdle = isIdle;
  }
}

/** A request that is left open holds one of the browser's six connections, so a late one is ended. */
const inTime: typeof api = (path, init) =>
  api(path, { ...init, signal: AbortSignal.timeout(REFUND_TIMEOUT) });

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
