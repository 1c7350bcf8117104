// @vitest-environment jsdom
// Calls every write of the examples without its run. Each has to notice that nothing happened.
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { act, render, waitFor } from "@testing-library/react";
import { version } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { AgentProvider } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { createApi as createAdminApi } from "../../examples/admin/server/api.ts";
import { Network } from "../../examples/admin/server/network.ts";
import { executor as adminExecutor } from "../../examples/admin/src/agent/executor.ts";
import { App as Admin } from "../../examples/admin/src/App.tsx";
import { App as Contacts } from "../../examples/contacts/src/App.tsx";
import { declareAccounts } from "../../examples/headless/accounts.ts";
import { createApi as createOrdersApi } from "../../examples/orders/server/api.ts";
import { App as Orders } from "../../examples/orders/src/shell/App.tsx";
import { App as Pipeline } from "../../examples/pipeline/src/App.tsx";
import { App as Todo } from "../../examples/todo/src/App.tsx";
import { hostOf } from "../../src/core/host.ts";
import { callWithoutRun as skipRun } from "../../src/testing/withoutRun.ts";
import { samplesIn } from "../docs/samples.ts";

const UNMET = "EXPECTATION_FAILED";
const DECLARATION = /(?:use\w*Tool|useFlow|register)\(\{\s*id: "(\w+)"/g;

const idsIn = (source) => Array.from(source.matchAll(DECLARATION), ([, id]) => id);
const sourceOf = (example) =>
  readdirSync(join("examples", example), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name) && !name.includes("node_modules"))
    .map((name) => readFileSync(join("examples", example, name), "utf8"))
    .join("\n");

/** `untried` lists the writes that were mounted and not tried, and the actions in `source` that never mounted. */
function trial(source, { executor, callWithoutRun }) {
  const kinds = new Map();
  const tried = new Set();
  function look() {
    for (const { id, kind } of hostOf(executor).actions()) kinds.set(id, kind);
    return [...kinds.keys()];
  }
  executor.onConfirm(
    ({ approve, ask, handoff }) => handoff || approve(ask && { args: { code: "7391" } }),
  );
  return {
    mounted: (id) => waitFor(() => expect(look()).toContain(id), { timeout: 60_000 }),
    fails: async (id, args = {}, { code = UNMET, ...standIn } = {}) => {
      look();
      tried.add(id);
      const { error, warnings = [] } = await callWithoutRun(id, args, standIn);
      expect.soft({ id, ...error }).toMatchObject({ id, code, message: expect.any(String) });
      expect.soft(warnings.join()).not.toContain("had none");
    },
    untried: () =>
      [...new Set([...look(), ...idsIn(source)])].filter(
        (id) => kinds.get(id) !== "read" && !tried.has(id),
      ),
  };
}

function agentFor(app) {
  const agent = createTestAgent({ act });
  if (app) render(<AgentProvider executor={agent.executor}>{app}</AgentProvider>);
  return agent;
}

/** Has an example's own API answer the page's requests, and returns those that could write. */
function serve(handle) {
  const writes = [];
  vi.stubGlobal("fetch", (url, { method = "GET", body } = {}) => {
    if (method !== "GET") writes.push(url);
    const headers = { origin: location.origin };
    return handle(new Request(new URL(url, location.origin), { method, body, headers }));
  });
  return writes;
}

afterEach(() => {
  vi.unstubAllGlobals();
  localStorage.clear();
  history.replaceState(null, "", "/");
});

test("no other example declares an action", () => {
  const folders = readdirSync("examples", { withFileTypes: true }).filter((it) => it.isDirectory());
  const declaring = folders.map(({ name }) => name).filter((it) => idsIn(sourceOf(it)).length > 0);
  expect(declaring).toEqual(["admin", "contacts", "headless", "orders", "pipeline", "todo"]);
});

test("the headless example", async () => {
  const agent = agentFor();
  declareAccounts(agent.executor);
  const { fails, untried } = trial(sourceOf("headless"), agent);
  await fails("set_balance", { record: "savings", to: 40 });
  await fails("close_account", { record: "checking" });
  await fails("pay_interest");
  expect(untried()).toEqual([]);
});

test("the tutorial", async () => {
  const samples = samplesIn(readFileSync("docs/tutorial.md", "utf8"));
  const { code } = samples.find(({ file }) => file === "App.tsx");
  const folder = mkdtempSync(join("test", "docs", "extracted-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "App.tsx"), code);
  const { default: App } = await import(join(process.cwd(), folder, "App.tsx"));
  const { fails, untried } = trial(code, agentFor(<App />));
  await fails("add_task", { text: "Walk" }, { data: { id: "t2" } });
  await fails("delete_task", { record: "t1" });
  expect(untried()).toEqual([]);
});

test("the Todo example", async () => {
  // jsdom's dialogs have no methods.
  const { prototype } = HTMLDialogElement;
  Object.assign(prototype, {
    showModal() {
      this.open = true;
    },
    close() {
      this.open = false;
    },
  });
  onTestFinished(() => ["showModal", "close"].forEach((name) => delete prototype[name]));
  const agent = agentFor(<Todo />);
  const { fails, untried } = trial(sourceOf("todo"), agent);
  const record = "t1";
  await fails("add_task", { text: "Walk" }, { data: { id: "t9" } });
  await fails("complete_open_tasks");
  await fails("set_priority", { record, value: "low" });
  await fails("search_tasks", { text: "milk" });
  await fails("rename_task", { record, text: "Walk" }, { code: "STEP_FAILED" });
  for (const id of ["toggle_task", "delete_task", "open_editor"]) await fails(id, { record });
  for (const id of ["show_open", "show_completed"]) await fails(id);
  await agent.call("show_open");
  await fails("show_all");
  await agent.call("open_editor", { record });
  await fails("fill_editor", { text: "Walk" });
  await fails("save_editor");
  await fails("cancel_editor");
  expect(untried()).toEqual([]);

  expect(await agent.call("cancel_editor")).toMatchObject({ ok: true });
  expect(await agent.call("rename_task", { record, text: "Walk" })).toMatchObject({ ok: true });
  expect(await agent.call("toggle_task", { record })).toMatchObject({ ok: true });
});

test("the Contacts example", async () => {
  const { fails, untried } = trial(sourceOf("contacts"), agentFor(<Contacts />));
  await fails("edit_contact", { record: "c1", name: "Ada Lund" });
  expect(untried()).toEqual([]);
});

test("the Pipeline example", async () => {
  const { fails, untried } = trial(sourceOf("pipeline"), agentFor(<Pipeline />));
  const [amount, data] = [20, { promised: 120 }];
  for (const way of ["", "_by_cheque", "_by_wire", "_by_fax", "_by_pigeon"])
    await fails(`deposit${way}`, { amount }, { data });
  await fails("deposit_by_card", { amount, bank: "accepts" }, { data });
  await fails("withdraw_with_code", { amount }, { data: { promised: 80 } });
  await fails("withdraw_all", { record: "savings" });
  await fails("accept_terms", {}, { code: "CONFIRMATION_TIMEOUT" });
  expect(untried()).toEqual([]);
});

// The example itself needs React 19.
test.skipIf(version.startsWith("18."))("the Orders example", async () => {
  const writes = serve(createOrdersApi(() => true));
  const agent = agentFor();
  const client = new QueryClient();
  onTestFinished(() => client.clear());
  render(
    <QueryClientProvider client={client}>
      <Orders executor={agent.executor} />
    </QueryClientProvider>,
  );
  const { fails, untried, mounted } = trial(sourceOf("orders"), agent);
  const listed = () => client.getQueriesData({ queryKey: ["orders"] })[0]?.[1]?.items;
  await waitFor(() => expect(listed() && client.getQueryData(["role"])).toBe("support"), {
    timeout: 60_000,
  });
  await act(() => new Promise((resolve) => setTimeout(resolve)));
  const { id } = listed().find(({ status }) => status !== "refunded");
  await fails("refund_order", { record: id });
  await fails("select_orders", { ids: [id] });
  await agent.call("select_orders", { ids: [id] });
  await fails("refund_selected", {}, { data: { orders: [id] } });
  act(() => history.pushState(null, "", "/refunds"));
  await mounted("search_refunds");
  expect(untried()).toEqual([]);
  expect(writes).toEqual([]);
});

test("the admin example", async () => {
  const writes = serve(createAdminApi(Object.assign(new Network(), { latency: 0 }), () => true));
  // The page's own executor, which keeps real time.
  const executor = adminExecutor;
  hostOf(executor).page.timeouts.expect = 200;
  async function callWithoutRun(id, args, { data }) {
    let receipt;
    void skipRun(executor, id, args, data).then((it) => (receipt = it));
    await waitFor(() => expect(receipt).toBeDefined(), { timeout: 60_000 });
    return receipt;
  }
  location.hash = "#/orders/2";
  const { rerender } = render(
    <ErrorBoundary fallback={null}>
      <Admin executor={executor} />
    </ErrorBoundary>,
  );
  // Vitest's `import.meta.hot` has no `off`, so the example's server switch throws as it unmounts.
  function unmount() {
    vi.spyOn(console, "error").mockImplementation(() => {});
    rerender(<ErrorBoundary fallback={null} />);
    executor.dispose();
  }
  const { fails, untried, mounted } = trial(sourceOf("admin"), { executor, callWithoutRun });
  await mounted("edit_order");
  await waitFor(() => expect(document.querySelector('[name="note"]')).not.toBeNull(), {
    timeout: 60_000,
  });
  const rows = { code: "ROWS_FAILED" };
  await fails("edit_order", { record: "2", note: "Ring twice" });
  await fails("refund_order", { record: "2" });
  await fails("update_orders", { records: ["2"], note: "Ring twice" }, rows);
  await fails("create_customers", { name: "Ada", email: "ada@example.com", city: "Oslo" });
  await fails("delete_customers", { records: ["2"] }, rows);
  await fails("open_page", { path: "/customers" });
  expect(untried()).toEqual([]);
  unmount();
  expect(writes).toEqual([]);
});
