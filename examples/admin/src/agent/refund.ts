import type { Executor } from "surehand";
import * as z from "zod";
import { MANAGER_CODE } from "../../contract.ts";
import { copy } from "../copy.ts";
import { dataProvider } from "../dataProvider.ts";

/** The refund needs no hook, so it is declared once for every page. Returns its removal. */
export const declareRefund = (executor: Executor): (() => void) =>
  executor.register({
    id: "refund_order",
    desc: copy.tools.refund,
    kind: "danger",
    forRecords: "orders",
    params: z.object({ code: z.string() }),
    // Only the person sees a summary.
    summary: ({ record }) => copy.tools.refundSummary(record, MANAGER_CODE),
    ask: ["code"],
    sets: () => ({ status: "refunded" }),
    run: ({ record, code }) => dataProvider.refund(record, code),
  });
