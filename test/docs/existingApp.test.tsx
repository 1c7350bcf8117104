// @vitest-environment jsdom
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { act, render } from "@testing-library/react";
import { AgentProvider } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { samplesIn } from "./samples.ts";
import { typeCheck } from "./typeCheck.ts";

const folder = mkdtempSync(join(import.meta.dirname, "extracted-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllGlobals());
for (const { file, code, isTest } of samplesIn(readFileSync("docs/existing-app.md", "utf8"))) {
  if (!isTest) writeFileSync(join(folder, file), code);
}
const { OrderTools } = await import(join(folder, "OrderTools.tsx"));

/** The API that the samples expect. It knows no filter and no order. */
function serve(orders) {
  vi.stubGlobal("fetch", async (address, { method, body }) => {
    const { pathname, searchParams } = new URL(address, location.href);
    const id = pathname.split("/")[3];
    const index = orders.findIndex((it) => it.id === id);
    if (method === "PATCH") return Response.json(Object.assign(orders[index], JSON.parse(body)));
    if (method === "DELETE") return Response.json(orders.splice(index, 1)[0]);
    if (method === "POST") {
      orders.push({ id: "new", status: "paid", margin: 0.3, ...JSON.parse(body) });
      return Response.json(orders.at(-1));
    }
    if (id) return Response.json(orders.filter((it) => searchParams.getAll("id").includes(it.id)));
    const [offset, limit] = ["offset", "limit"].map((name) => Number(searchParams.get(name)));
    return Response.json({ items: orders.slice(offset, offset + limit), total: orders.length });
  });
}

function openApp() {
  const orders = Array.from({ length: 1_500 }, (_, index) => ({
    id: `o${index}`,
    customer: `Customer ${index % 700}`,
    status: index % 3 ? "shipped" : "paid",
    margin: 0.3,
  }));
  serve(orders);
  const agent = createTestAgent({ act });
  render(
    <QueryClientProvider client={new QueryClient()}>
      <AgentProvider executor={agent.executor}>
        <OrderTools />
      </AgentProvider>
    </QueryClientProvider>,
  );
  const undo = (receipt) => agent.call("undo_call", { callId: receipt.undo });
  return { agent, orders, before: structuredClone(orders), undo };
}

describe("the app of docs/existing-app.md", () => {
  test("has sound types", () => {
    expect(typeCheck(folder)).toEqual({ status: 0, stdout: "" });
  }, 120_000);

  test("filters, searches and sorts every order, although its `find` only turns pages", async () => {
    const { agent } = openApp();
    const read = async (query) => (await agent.call("read_page", { type: "order", ...query })).data;
    const where = [{ field: "status", op: "eq", value: "paid" }];
    expect(await read({ where, limit: 0 })).toMatchObject({ matched: 500 });
    expect(await read({ query: "Customer 699", limit: 0 })).toMatchObject({ matched: 2 });
    const last = await read({ sort: "-status", fields: ["status"], limit: 1 });
    expect(last.rows).toEqual([[expect.any(String), "shipped"]]);
  });

  test("changes several orders, and the undo keeps someone else's edit", async () => {
    const { agent, orders, before, undo } = openApp();
    agent.answer("approve", "approve");
    const shipped = await agent.call("set_status", { records: ["o0", "o3"], status: "shipped" });
    expect(shipped).toMatchObject({ ok: true, rows: { ok: 2 } });
    expect([orders[0].status, orders[3].status]).toEqual(["shipped", "shipped"]);
    orders[0].customer = before[0].customer = "Ada";
    expect(await undo(shipped)).toMatchObject({ ok: true });
    expect(orders).toEqual(before);
  });

  test("creates an order without showing its margin, undoes that, and deletes another", async () => {
    const { agent, orders, before, undo } = openApp();
    const created = await agent.call("create_order", { customer: "Ada" });
    expect([created.data, orders.at(-1).customer]).toEqual([{ id: "new" }, "Ada"]);
    expect(await undo(created)).toMatchObject({ ok: true });
    agent.answer("approve");
    expect(await agent.call("delete_order", { record: "o0" })).toMatchObject({ ok: true });
    expect(orders).toEqual(before.slice(1));
  });
});
