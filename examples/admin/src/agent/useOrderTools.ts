import { useRefresh, useUpdate } from "react-admin";
import { useAgentTool } from "surehand/react";
import { z } from "zod";
import { copy } from "../copy.ts";
import { dataProvider } from "../server/dataProvider.ts";
import { STATUSES } from "../server/seed.ts";
import { MANAGER_CODE } from "../server/server.ts";
import { outcomeOf, reportOutcomes } from "./outcomes.ts";

export function useOrderTools(): void {
  useUpdateTool({ id: "update_order", desc: copy.tools.update, many: false });
  useUpdateTool({ id: "update_orders", desc: copy.tools.updateMany, many: true });
  useRefundTool();
}

function useUpdateTool(tool: { id: string; desc: string; many: boolean }): void {
  const [update] = useUpdate("orders", {}, { mutationMode: "undoable", ...reportOutcomes });
  const refresh = useRefresh();

  useAgentTool({
    ...tool,
    forRecords: "orders",
    confirm: tool.many && "always",
    params: z.object({ status: z.enum(STATUSES).optional(), note: z.string().optional() }),
    summary: ({ status, note }) => copy.tools.updateSummary(status && copy.statuses[status], note),
    sets: ({ status, note }) => ({ status, note }),
    run({ record: id, ...data }) {
      void update("orders", { id, data });
      return { saved: outcomeOf(data) };
    },
    outcome: ({ data }) => data.saved,
    undo: {
      run: ({ args: { record: id }, revert }) =>
        dataProvider.update("orders", { id, data: revert, previousData: { id } }).then(refresh),
    },
  });
}

function useRefundTool(): void {
  const refresh = useRefresh();
  useAgentTool({
    id: "refund_order",
    desc: copy.tools.refund,
    kind: "danger",
    forRecords: "orders",
    params: z.object({ code: z.string() }),
    // Only the person sees a summary.
    summary: ({ record }) => copy.tools.refundSummary(record, MANAGER_CODE),
    ask: ["code"],
    sets: () => ({ status: "refunded" }),
    run: ({ record, code }) => dataProvider.refund(record, code).then(refresh),
  });
}
