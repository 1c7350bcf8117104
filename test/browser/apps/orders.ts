import type { Page } from "playwright";
import { expect } from "vitest";
import { serve } from "./harness.ts";

export const FIRST_PAGE = { search: "", page: 1, status: "all" };
export const NO_RECORDS = { added: [], removed: [], updated: [], reordered: false };

/** The back office on fresh data, with its agent, its person and its server each within reach. */
export function serveOrders() {
  const app = serve("start:orders", { browserArgs: ["--enable-features=WebMCP"] });

  async function api(method: string, path: string, body?: unknown, headers = {}) {
    const response = await fetch(`${app.origin()}/api/${path}`, {
      ...(body !== undefined && { body: JSON.stringify(body) }),
      method,
      headers: { origin: app.origin(), ...headers },
    });
    return response.json();
  }
  const server = {
    api,
    set: (faults = {}) =>
      api("PUT", "network", { latency: 0, refunds: "work", lists: "work", ...faults }),
    stalled: async () => (await api("GET", "network")).stalled,
    /** The ids of the ledger's entries for an order. */
    paid: async (order: string) =>
      (await api("GET", `refunds?search=${order}`)).items.map(({ id }) => id),
  };

  async function open(options = {}) {
    await api("POST", "reset");
    await server.set();
    const page = await app.open("/", options);
    await page.getByRole("button", { name: /(Refund |退款：)ORD-20000/ }).waitFor();
    return { page, ...controlsOf(page) };
  }

  return { open, server };
}

function controlsOf(page: Page) {
  const prompt = page.getByRole("alertdialog");
  const tools = async () => (await page.webmcp.tools()).map(({ name }) => name).toSorted();
  const approve = () => prompt.getByRole("button", { name: "Approve" }).click();

  // In the page, so that the tool is looked up and called with no new registration in between.
  async function call(name: string, args = {}) {
    await expect.poll(tools).toContain(name);
    const result = await page.evaluate(
      async ([name, args]) => {
        const tool = (await document.modelContext.getTools()).find((tool) => tool.name === name);
        return document.modelContext.executeTool(tool, args);
      },
      [name, args],
    );
    return JSON.parse(result);
  }

  return {
    prompt,
    tools,
    call,
    approve,
    callApproved: async (name: string, args = {}) =>
      (await Promise.all([call(name, args), approve()]))[0],
    row: (id: string) => page.getByRole("row").filter({ hasText: id }),
    statusOf: (id: string) =>
      page.getByRole("row").filter({ hasText: id }).locator(".badge").getAttribute("data-status"),
  };
}

export const REFUND = {
  id: "refund_order",
  description: "Refund an order in full. It must be loaded.",
};
export const UNCHANGED = { observed: false, records: NO_RECORDS };

export const statusChanged = (...ids: string[]) => ({
  observed: true,
  records: { ...NO_RECORDS, updated: ids.map((id) => ({ type: "order", id, fields: ["status"] })) },
});

export const refunded = (record: string) => ({
  ok: true,
  action: { ...REFUND, record },
  expect: "The order is refunded",
  outcome: "confirmed",
  data: {},
  changed: statusChanged(record),
});
