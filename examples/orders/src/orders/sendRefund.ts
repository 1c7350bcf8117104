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
  const done = new AbortController();
  const { signal } = done;
  let isBroken = false;

  const reply = api<Refund[]>("refunds", { method: "POST", headers, json, signal }).catch(
    (error: unknown) => {
      if (error instanceof ApiError) throw error;
      isBroken = true;
      return undefined;
    },
  );
  const replyWithin = (ms: number): Promise<Refund[] | undefined> =>
    isBroken ? sleep(ms) : Promise.race([reply, sleep(ms)]);

  try {
    let paid = await replyWithin(REFUND_TIMEOUT);
    if (!paid) onSilence();
    while (!paid) {
      const asking = { headers, signal: AbortSignal.timeout(REFUND_TIMEOUT) };
      const status = await api<RefundStatus>("refunds/status", asking).catch(() => undefined);
      if (status && isBroken && !status.paid && !status.isPending) {
        throw new Error(copy.refund.broken);
      }
      paid = status?.paid ?? (await replyWithin(POLL_INTERVAL));
    }
    return paid;
  } finally {
    done.abort();
  }
}

const sleep = (ms: number): Promise<undefined> =>
  new Promise((resolve) => setTimeout(() => resolve(undefined), ms));
