import { useRefresh, useUpdate } from "react-admin";
import { useAgentTool } from "surehand/react";
import { z } from "zod";
import { dataProvider } from "../server/dataProvider.ts";
import { STATUSES } from "../server/seed.ts";
import { MANAGER_CODE } from "../server/server.ts";
import { outcomeOf, reportOutcomes } from "./outcomes.ts";

export function useOrderTools(): void {
  useUpdateTool({ id: "update_order", desc: "Change an order's status or note.", many: false });
  useUpdateTool({ id: "update_orders", desc: "Change several orders at once.", many: true });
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
    summary: ({ status, note }) =>
      `Set ${[status && `the status to ${status}`, note !== undefined && `the note to “${note}”`].filter(Boolean).join(" and ") || "nothing"}`,
    run({ record: id, ...data }) {
      void update("orders", { id, data });
      return { saved: outcomeOf(data) };
    },
    expect: {
      desc: "The server holds the new values",
      check: ({ args: { record: id, ...data }, record }) =>
        Object.entries(data).every(([name, value]) => record(id)?.[name] === value),
    },
    outcome: ({ data }) => data.saved,
    undo: {
      run: ({ args: { record: id }, fields = {} }) =>
        dataProvider.update("orders", { id, data: fields, previousData: { id } }).then(refresh),
    },
  });
}

function useRefundTool(): void {
  const refresh = useRefresh();
  useAgentTool({
    id: "refund_order",
    desc: "Refund an order in full. The person enters a manager's code.",
    kind: "danger",
    forRecords: "orders",
    params: z.object({ code: z.string().describe("Manager's code") }),
    // Only the person sees a summary.
    summary: ({ record }) => `Refund order ${record}. In this example the code is ${MANAGER_CODE}.`,
    ask: ["code"],
    run: ({ record, code }) => dataProvider.refund(record, code).then(refresh),
    expect: {
      desc: "The order is refunded",
      check: ({ args, record }) => record(args.record)?.status === "refunded",
    },
  });
}
