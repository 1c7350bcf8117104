import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { never, settle, setUp, throwing } from "../support/executor.ts";
import { denying, ORDER, payroll, SALARY, STATE } from "../support/payroll.ts";

const text = JSON.stringify;
const ada = { record: "pay-1", amount: 5 };

function start(policy, raise?) {
  const kit = setUp({ policy });
  const db = payroll(kit.executor, raise);
  const call = (id, args?, options?) =>
    kit.executor.call(id, args, { caller: "assistant", ...options });
  return { ...kit, db, call };
}

describe("a receipt for a model", () => {
  test("leaves out the changes of a denied type, says so, and keeps the others", async () => {
    const { call, executor } = start(denying("salary"));
    const receipt = await call("close_year");

    expect(text(receipt)).not.toMatch(SALARY);
    expect(receipt.withheld).toContain('the type "salary"');
    expect(receipt.changed.records.removed).toEqual([
      { type: "order", id: "o1", label: "Blue kettle" },
    ]);
    expect(receipt.changed.state).toHaveLength(1);
    expect(text(executor.calls()[0].receipt)).toContain("Grace Hopper");
  });

  test.each([
    ["salary", { omitted: { added: 0, removed: 1, updated: 0 }, reordered: false }],
    ["order", { removed: [{ id: "pay-2" }], reordered: true }],
  ])("counts no row of the denied type %s as omitted or reordered", async (denied, expected) => {
    const { executor } = setUp({ policy: denying(denied), limits: { changes: 1 } });
    const db = payroll(executor);
    db.salaries.push({ id: "pay-3", name: "Third", amount: 1 });
    function run() {
      db.salaries = [db.salaries[2], db.salaries[0]];
      db.orders = [];
    }
    executor.register({ id: "tidy", desc: "Tidy up.", run });
    const { records } = (await executor.call("tidy", {}, { caller: "assistant" })).changed;
    expect(records).toMatchObject(expected);
    expect(records.omitted).toEqual(expected.omitted);
  });

  test.each([
    ["denies every read", denying()],
    ["denies later", async (request) => denying()(request)],
    ["throws", ({ action }) => (action.kind === "read" ? throwing("no")() : "allow")],
    ["answers nonsense", ({ action }) => action.kind === "read" || "allow"],
    ["asks about reads", ({ action }) => (action.kind === "read" ? "confirm" : "allow")],
  ])("says only that something changed, if the policy %s", async (_, policy) => {
    const { call, prompts } = start(policy);
    const requests = prompts();
    const receipt = await call("close_year");

    expect(receipt).toMatchObject({ ok: true, withheld: expect.stringContaining("state") });
    expect(receipt.changed).toEqual({ observed: true });
    expect(requests).toEqual([]);
  });

  test("waits five seconds for a policy that hangs, or until the caller stops", async () => {
    const { call, advance } = start(({ implicit }) => (implicit ? never() : "allow"));
    const stop = new AbortController();
    const stopped = call("raise", ada, { signal: stop.signal });
    const waiting = call("close_year");
    await settle();
    stop.abort();
    expect((await stopped).changed).toEqual({ observed: true });
    await advance(5_000);
    expect((await waiting).changed).toEqual({ observed: true });
  });

  test("goes by the policy after the call, and by the caller", async () => {
    const { call, db } = start((request) =>
      request.caller === "voice" && db.office !== "north-wing" ? denying()(request) : "allow",
    );
    expect(text(await call("raise", ada, { caller: "voice" }))).toMatch(SALARY);
    expect(text(await call("close_year", {}, { caller: "voice" }))).not.toMatch(STATE);
    expect(text(await call("raise", { ...ada, amount: 6 }))).toMatch(SALARY);
  });

  test("has no old value and no saved row, and neither has its undo or its repeat", async () => {
    const { call, db } = start(denying("salary"));
    const receipt = await call("raise", ada, { callId: "a" });
    const all = [
      receipt,
      await call("raise", ada, { callId: "a" }),
      await call("undo_call", { callId: receipt.undo }),
    ];
    expect(all.map(({ ok }) => ok)).toEqual([true, true, true]);
    expect(text(all)).not.toMatch(SALARY);
    expect(db.salaries[0].amount).toBe(91234);
  });

  test.each([
    ["EXPECTATION_FAILED", { run() {} }],
    ["EXECUTION_FAILED", { run: throwing("It is 91234 already") }],
    ["OUTCOME_FAILED", { outcome: () => Promise.reject(new Error("It is 91234")) }],
    ["ACTION_UNAVAILABLE", { available: () => "It is 91234" }],
  ])("keeps the code %s without its cause, also in a flow", async (code, raise) => {
    const { call, executor, advance } = start(denying("salary"), raise);
    executor.register({ id: "flow", desc: "A flow.", steps: [{ action: "raise", args: ada }] });
    const pending = [call("raise", ada), call("flow")];
    await advance(6_000);
    const [receipt, flow] = await Promise.all(pending);

    expect(receipt.error).toEqual({ code, message: expect.stringContaining("withheld") });
    expect(flow.error.code).toBe("STEP_FAILED");
    expect(text([receipt, flow])).not.toMatch(SALARY);
    expect(text(executor.calls()[0].receipt.error)).toMatch(SALARY);
  });

  test("leaves out an error, a result or a state of another action that names a withheld row", async () => {
    const { call, declare, executor } = start(denying("salary"));
    let selected = null;
    executor.exposeState("selected", () => selected);
    declare("fail", { run: throwing("Grace Hopper is away") });
    declare("pick", { kind: "write", run: () => (selected = { id: "pay-2" }) });
    declare("other", { run: throwing("The printer is off") });

    const all = [await call("fail"), await call("pick"), await call("read_page")];
    expect(text(all)).not.toMatch(SALARY);
    expect((await call("other")).error.message).toContain("The printer is off");
  });

  test("leaves out a warning about a withheld row, and keeps one about the call's effect", async () => {
    const { call, declare, executor } = start(denying("secret"));
    executor.exposeRecords(() => [{ id: 4711 }], { type: "secret", fields: throwing("x-99") });
    declare("noop", { kind: "write" });
    const { warnings } = await call("noop");
    expect(warnings).toEqual([
      expect.stringContaining("withheld"),
      expect.stringContaining("unconfirmed"),
    ]);
  });

  test("of many rows has no labels and no reasons", async () => {
    const { call } = start(denying("salary"), { many: true, run: throwing("It is 91234") });
    const { rows } = await call("raise", { records: ["pay-1"], amount: 5 });
    expect(rows.failed).toEqual([
      { id: "pay-1", code: "EXECUTION_FAILED", message: expect.stringContaining("withheld") },
    ]);
  });

  test("is whole for an allowed type, for a mistake in the arguments, and for the app", async () => {
    const { call, executor } = start(denying("salary"));
    expect(await call("ship", { record: "o1" })).toBe(executor.calls()[0].receipt);
    expect((await call("raise", { record: "pay-1" })).error.message).toContain("amount");
    expect(text(await executor.call("raise", ada))).toMatch(SALARY);
  });
});

describe("read_page with no type", () => {
  test.each([
    {},
    { query: "Lovelace" },
    { limit: 5 },
    { ids: ["pay-1"] },
    { sum: ["amount"] },
    { groupBy: "amount" },
    { onScreen: true },
    { fields: ["nothing"] },
    { where: [{ field: "amount", op: "eq", value: "high" }] },
    { type: "salary", where: [{ field: "amount", op: "eq", value: "high" }] },
  ])("tells nothing of a denied type: %j", async (query) => {
    const { call } = start(async (request) => denying("salary")(request));
    const receipt = await call("read_page", query);
    expect(text(receipt)).not.toMatch(SALARY);
    expect(text(receipt)).not.toMatch(/178888|"amount"/);
    expect(receipt.withheld ?? receipt.data.withheld).toContain('"salary"');
  });

  test("counts only the allowed types, and follows no reference into another", async () => {
    const { call } = start(denying("salary"));
    expect((await call("read_page", { limit: 0 })).data.matched).toBe(1);
    expect(text(await call("read_page"))).toMatch(ORDER);
    const related = await call("read_page", { fields: ["seller.amount"] });
    expect(related.error.code).toBe("PERMISSION_DENIED");
  });

  test("does not reach the page's only resource", async () => {
    const { executor } = setUp({ policy: denying("salary") });
    const find = vi.fn();
    executor.exposeResource({ type: "salary", get: find, find, fields: (it) => it });
    expect((await executor.call("read_page", { limit: 0 })).error.code).toBe("PERMISSION_DENIED");
    expect(find).not.toHaveBeenCalled();
  });

  test("has what needs an approval only once the person has given it", async () => {
    let asksAlways = false;
    const { call, executor } = start(({ args }) =>
      asksAlways || args.type === "salary" ? "confirm" : "allow",
    );
    const approve = vi.fn((request) => request.approve());
    executor.onConfirm(approve);
    const { data } = await call("read_page");
    expect(text(data)).not.toMatch(SALARY);
    expect(data.withheld).toContain("asks the person");
    expect(approve).not.toHaveBeenCalled();

    asksAlways = true;
    expect(text(await call("read_page"))).toMatch(SALARY);
    expect(approve).toHaveBeenCalledOnce();
  });

  test("lists a late result about a denied type without its row and its cause", async () => {
    let refuse;
    const outcome = () => new Promise((_, reject) => (refuse = reject));
    const { call, executor, advance } = start(denying("salary"), { outcome });
    void executor.call("raise", { record: "pay-2", amount: 5 }, { callId: "a" });
    await advance(31_000);
    refuse(new Error("It is 87654"));
    await advance(100);

    const receipt = await call("read_page");
    expect(receipt.data.late).toMatchObject([{ callId: "a", action: "raise", ok: false }]);
    expect(text(receipt)).not.toMatch(SALARY);
  });
});

test.each(["salary", true])(
  "a bulk `where` for the records %j answers alike whether or not a denied row matches",
  async (forRecords) => {
    const { call } = start(denying("salary"), { many: true, forRecords });
    const guess = (value) =>
      call("raise", { where: [{ field: "amount", op: "eq", value }], count: 9, amount: 5 });
    const [hit, miss] = [await guess(91234), await guess(1)];
    expect(hit.error.code).toBe("PERMISSION_DENIED");
    expect(hit).toEqual(miss);
  },
);

test("a tool does not list a denied type's records, in its text, its schema or its errors", async () => {
  const { call, declare, executor } = start(denying("salary"), {
    available: ({ record }) => `${record} is locked`,
  });
  declare("pay", {
    desc: "Pay Grace Hopper.",
    params: z.object({ to: z.enum(["pay-2", "pay-3"]), how: z.enum(["cash", "card"]) }),
  });
  const tools = executor.tools({ caller: "assistant" });

  expect(text([tools, await call("pay", { to: "x", how: "cash" })])).not.toMatch(SALARY);
  expect(text(tools)).not.toContain("locked");
  expect(text(tools)).toContain('["cash","card"]');
  expect(text(executor.tools())).toMatch(SALARY);
});

test("a row that comes to need an approval while the others run is denied", async () => {
  const { call, db, prompts } = start(
    ({ action }) => (action.id === "raise" && db.salaries[0].amount === 5 ? "confirm" : "allow"),
    { many: true },
  );
  const requests = prompts();
  const { rows } = await call("raise", { records: ["pay-1", "pay-2"], amount: 5 });
  expect(rows).toMatchObject({ ok: 1, failed: [{ id: "pay-2", code: "PERMISSION_DENIED" }] });
  expect(db.salaries[1].amount).toBe(87654);
  expect(requests).toEqual([]);
});

describe("the name of a withheld row", () => {
  test("is still known once the call has deleted the row", async () => {
    const { call, db, executor } = start(denying("salary"));
    executor.exposeState("selected", () => db.salaries.at(-1).name.replace("Ada Lovelace", ""));
    executor.register({
      id: "dismiss",
      desc: "Dismiss Grace Hopper.",
      run: () => void (db.salaries = db.salaries.slice(0, 1)),
      expect: { desc: "Grace Hopper has left", check: () => db.salaries.length === 1 },
    });
    const receipt = await call("dismiss");
    expect(receipt.ok).toBe(true);
    expect(text(receipt)).not.toMatch(SALARY);
  });

  test.each([
    ["张三", "请先联系张三本人", true],
    ["Ann", "Ask Ann's manager", true],
    ["Ann", "请联系Ann本人", true],
    ["Ann", "The Annual plan is closed", false],
    ["INV-1", "INV-12 is locked", false],
  ])("%s is looked for as a whole word in %j", async (name, message, isWithheld) => {
    const { call, db, declare } = start(denying("salary"));
    db.update("salaries", "pay-1", { name });
    declare("fail", { run: throwing(message) });
    expect((await call("fail")).error.message).toContain(isWithheld ? "withheld" : message);
  });

  test("is left out of a schema's own complaint", async () => {
    const { call, declare } = start(denying("salary"));
    declare("pay", {
      params: z.object({ amount: z.number().max(5, "Grace Hopper earns 87654") }),
    });
    const receipt = await call("pay", { amount: 6 });
    expect(receipt.error.code).toBe("INVALID_PARAMS");
    expect(text(receipt)).not.toMatch(SALARY);
  });
});

test("a write with no type does not return the withheld row that it has changed", async () => {
  const { call, db, executor } = start(denying("salary"));
  executor.register({
    id: "bonus",
    desc: "Add a bonus.",
    run: () => ({ amount: db.update("salaries", "pay-1", { amount: 91234.5 }).amount }),
  });
  const receipt = await call("bonus");
  expect(receipt.ok).toBe(true);
  expect(text(receipt)).not.toMatch(SALARY);
});
