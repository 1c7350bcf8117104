// @vitest-environment jsdom
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { act, fireEvent, render, screen } from "@testing-library/react";
import { AgentProvider } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { afterAll, describe, expect, test } from "vitest";
import { samplesIn } from "./samples.ts";

const folder = mkdtempSync(join(import.meta.dirname, "extracted-"));
afterAll(() => rmSync(folder, { recursive: true }));
for (const { file, code } of samplesIn(readFileSync("docs/changes.md", "utf8"))) {
  writeFileSync(join(folder, file), code);
}
const { Deals } = await import(join(folder, "Deals.tsx"));
const { declareOrders } = await import(join(folder, "orders.ts"));

const undo = (agent, receipt) => agent.call("undo_call", { callId: receipt.undo });

describe("the deals of docs/changes.md", () => {
  function openDeals() {
    const agent = createTestAgent({ act });
    const { container } = render(
      <AgentProvider executor={agent.executor}>
        <Deals />
      </AgentProvider>,
    );
    const shown = () =>
      Array.from(container.children, (row) => `${row.firstChild.value}: ${row.textContent}`);
    return { agent, shown };
  }

  test("a deleted deal comes back with the margin that is not exposed", async () => {
    const { agent, shown } = openDeals();
    const deleted = await agent.call("delete_deal", { record: "d1" });
    await agent.call("create_deal", { name: "Bolt" });
    expect(await undo(agent, deleted)).toMatchObject({ ok: true });
    expect(shown()).toEqual(["Bolt: open, margin 0", "Acme: open, margin 0.3"]);
  });

  test("the undo of a create removes the deal", async () => {
    const { agent, shown } = openDeals();
    const created = await agent.call("create_deal", { name: "Bolt" });
    expect(await undo(agent, created)).toMatchObject({ ok: true });
    expect(shown()).toEqual(["Acme: open, margin 0.3"]);
  });

  test("a new deal that the person has edited is not removed", async () => {
    const { agent, shown } = openDeals();
    const created = await agent.call("create_deal", { name: "Bolt" });
    fireEvent.change(screen.getByDisplayValue("Bolt"), { target: { value: "Bolt Ltd" } });
    expect((await undo(agent, created)).error.code).toBe("ACTION_UNAVAILABLE");
    expect(shown()).toContain("Bolt Ltd: open, margin 0");
  });
});

describe("the orders of docs/changes.md, on a server that replaces whole rows", () => {
  function openOrders() {
    const agent = createTestAgent();
    const server = { order: { id: "o1", status: "pending", note: "", cost: 5 } };
    declareOrders(agent.executor, {
      getMany: async () => [{ ...server.order }],
      put: async (order) => void (server.order = order),
    });
    const ship = () => agent.call("set_status", { record: "o1", status: "shipped" });
    return { agent, server, ship };
  }

  test("an undo keeps later edits, of exposed and hidden columns alike", async () => {
    const { agent, server, ship } = openOrders();
    const shipped = await ship();
    Object.assign(server.order, { note: "Ring twice", cost: 7 });
    expect(await undo(agent, shipped)).toMatchObject({ ok: true });
    expect(server.order).toEqual({ id: "o1", status: "pending", note: "Ring twice", cost: 7 });
  });

  test("a status that someone has changed since is left alone", async () => {
    const { agent, server, ship } = openOrders();
    const shipped = await ship();
    server.order.status = "delivered";
    expect((await undo(agent, shipped)).error.code).toBe("ACTION_UNAVAILABLE");
    expect(server.order.status).toBe("delivered");
  });

  test("shipping an order that was shipped already has no undo", async () => {
    const { ship } = openOrders();
    await ship();
    const { ok, undo } = await ship();
    expect([ok, undo]).toEqual([true, undefined]);
  });
});
