import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { act, render } from "@testing-library/react";
import { AgentProvider } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, test, vi } from "vitest";
// @vitest-environment jsdom
import { Orders } from "./Orders.tsx";

async function openShop() {
  // Query notifies React from a timer.
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const agent = createTestAgent({ act, advanceTimers: vi.advanceTimersByTime });
  const orders = ["o1", "o2"].map((id) => ({ id, status: "paid" }));
  const server = { outcome: "refunded", replyAfter: 100, payments: [] };
  vi.stubGlobal("fetch", async (path, { method, headers } = {}) => {
    const { outcome, replyAfter, payments } = server;
    const key = headers?.["Idempotency-Key"];
    if (method && outcome !== "rejected" && !payments.includes(key)) {
      payments.push(key);
      orders.find(({ id }) => path.includes(id)).status = outcome;
    }
    await agent.sleep(replyAfter);
    if (method) return Response.json({}, { status: outcome === "rejected" ? 402 : 200 });
    const page = Number(path.at(-1));
    return Response.json({ page, total: orders.length, orders: [orders[page - 1]] });
  });

  render(
    <QueryClientProvider client={new QueryClient()}>
      <AgentProvider executor={agent.executor}>
        <Orders />
      </AgentProvider>
    </QueryClientProvider>,
  );
  await agent.advance(200);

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
  expect([error.code, changed.observed]).toEqual(["OUTCOME_FAILED", false]);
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
  expect((await refund()).error.code).toBe("OUTCOME_UNKNOWN");

  server.replyAfter = 100;
  await agent.advance(11_000);
  expect((await refund()).ok).toBe(true);
  expect(server.payments).toEqual(["refund-o1"]);
});
