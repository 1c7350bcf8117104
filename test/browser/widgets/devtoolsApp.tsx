import { render } from "@testing-library/react";
import { StrictMode, useState } from "react";
import { createExecutor } from "surehand";
import { Devtools } from "surehand/devtools";
import {
  AgentProvider,
  ConfirmPrompt,
  useAgentState,
  useAgentTool,
  useFlow,
  useRecords,
} from "surehand/react";
import { page } from "vitest/browser";
import { SimulatedClock } from "xstate";
import * as z from "zod";

function Shop({ onList }) {
  const [orders, setOrders] = useState([{ id: "o1", status: "paid", note: "" }]);
  useRecords(orders, { type: "order", fields: ({ status, note }) => ({ status, note }) });
  useAgentState("route", "/orders");
  useAgentTool({
    id: "refund",
    desc: "Refund an order.",
    forRecords: "order",
    params: z.object({
      reason: z.enum(["late", "broken"]),
      amount: z.number().optional(),
      notify: z.boolean().optional(),
      tags: z.array(z.string()).optional(),
      pin: z.string().optional(),
    }),
    sensitive: ["pin"],
    available: () => onList?.() ?? true,
    run: () => setOrders([{ id: "o1", status: "refunded", note: "x".repeat(5_000) }]),
  });
  useAgentTool({
    id: "ship",
    desc: "Ship the order.",
    kind: "danger",
    run() {},
    expect: { desc: "The order has shipped", check: () => `it is ${orders[0].status}` },
  });
  useFlow({
    id: "refund_and_ship",
    desc: "Both.",
    steps: [{ action: "refund", args: { record: "o1", reason: "late" } }, { action: "ship" }],
  });
  return null;
}

/** A small shop with the devtools, on a clock that only the test moves. */
export function openShop({ onList, beside, ...props } = {}) {
  const clock = new SimulatedClock();
  const executor = createExecutor({ clock });
  render(
    <StrictMode>
      <AgentProvider executor={executor}>
        <Shop onList={onList} />
        <ConfirmPrompt />
        <Devtools defaultOpen {...props} />
        {beside}
      </AgentProvider>
    </StrictMode>,
  );
  return { executor, clock };
}

export const button = (name) => page.getByRole("button", { name, exact: true });
export const tab = (name) => page.getByRole("tab", { name });
export const group = (name) => page.getByRole("group", { name, exact: true });
