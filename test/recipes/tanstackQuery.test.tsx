import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { act, render } from "@testing-library/react";
import { AgentProvider } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, test } from "vitest";
// @vitest-environment jsdom
import { Orders } from "./Orders.tsx";

async function openShop() {
  const agent = createTestAgent({ act });
  const orders = ["o1", "o2"].map((id) => ({ id, status: "paid" }));
  const server = { outcome: "refunded", replyAfter: 100, payments: [] };
  const api = {
    async list(page) {
      await agent.sleep(server.replyAfter);
      return { page, total: orders.length, orders: [{ ...orders[page - 1] }] };
    },
    async refund(id, { idempotencyKey }) {
      const isRejected = server.outcome === "rejected";
      if (!isRejected && !server.payments.includes(idempotencyKey)) {
        server.payments.push(idempotencyKey);
        orders.find((order) => order.id === id).status = server.outcome;
      }
      await agent.sleep(server.replyAfter);
      if (isRejected) throw new Error("The card has expired");
    },
  };

  render(
    <QueryClientProvider client={new QueryClient()}>
      <AgentProvider executor={agent.executor}>
        <Orders api={api} />
      </AgentProvider>
    </QueryClientProvider>,
  );
  await agent.advance(100);

  function refund() {
    agent.answer("approve");
    return agent.call("refund_order", { record: "o1" });
  }
  return { agent, server, refund };
}

test("a refund is reported once the server has made it", async () => {
  const { refund } = await openShop();
  const { ok, changed } = await refund();
  expect(ok).toBe(true);
  expect(changed.records.updated).toEqual([
    { type: "order", id: "o1", fields: ["status"], values: { status: ["paid", "refunded"] } },
  ]);
});

test("an optimistic update that the server rejects is a failure with no change", async () => {
  const { server, refund } = await openShop();
  server.outcome = "rejected";
  const { error, changed } = await refund();
  expect([error.code, changed.observed]).toEqual(["EXECUTION_FAILED", false]);
});

test("a refund that the server only holds for review is no success", async () => {
  const { server, refund } = await openShop();
  server.outcome = "in review";
  expect((await refund()).error.code).toBe("EXPECTATION_FAILED");
});

test("another page is another view, and removes no order", async () => {
  const { agent } = await openShop();
  expect((await agent.call("show_page", { page: 2 })).changed.records).toEqual({
    added: [],
    removed: [],
    updated: [],
    reordered: false,
    viewChanged: [{ type: "order", from: { page: 1 }, to: { page: 2 } }],
  });
});

test("a page that has not arrived changes no view", async () => {
  const { agent, server } = await openShop();
  server.replyAfter = 5_000;
  const { error, changed } = await agent.call("show_page", { page: 2 });
  expect([error.code, changed.observed]).toEqual(["EXPECTATION_FAILED", false]);
});

test("a refund that timed out and its retry pay once", async () => {
  const { agent, server, refund } = await openShop();
  server.replyAfter = 40_000;
  expect((await refund()).error.code).toBe("EXECUTION_TIMEOUT");

  server.replyAfter = 100;
  await agent.advance(11_000);
  expect((await refund()).ok).toBe(true);
  expect(server.payments).toEqual(["refund-o1"]);
});
