import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { crm, failure, HOMES } from "../../support/crm.ts";
import { deferred, never, settle, setUp } from "../../support/executor.ts";

const win = { record: "1", stage: "won" };

describe.each(HOMES)("with records %s", (home) => {
  test("sets is the expectation, and the receipt has the old and new values", async () => {
    const { executor, update } = crm(home);
    update();
    expect(await executor.call("update", win)).toMatchObject({
      ok: true,
      expect: "The deal record has the new values",
      changed: {
        records: { updated: [{ id: "1", fields: ["stage"], values: { stage: ["open", "won"] } }] },
      },
    });
  });

  test("a failure says what the row holds", async () => {
    const { executor, update, ended, api } = crm(home);
    update({ run: () => api.update("1", { stage: "lost" }) });
    expect(await ended(executor.call("update", win))).toMatchObject(
      failure("EXPECTATION_FAILED", 'in the record "1", stage is "lost" and not "won"'),
    );
  });

  test.each([
    ["the values", { run() {}, expect: { desc: "Synced", check: () => true } }, 'stage is "open"'],
    ["the check", { expect: { desc: "Synced", check: () => "not synced" } }, "not synced"],
  ])("with an expect beside it, a call fails for %s alone", async (_, declared, text) => {
    const { executor, update, ended } = crm(home);
    update(declared);
    expect(await ended(executor.call("update", win))).toMatchObject(
      failure("EXPECTATION_FAILED", text),
    );
  });

  test("sets gets the row's fields", async () => {
    const { executor, update } = crm(home);
    update({ sets: ({ note }, { fields }) => ({ note: fields.note + note }) });
    expect((await executor.call("update", { record: "1", note: "Hi" })).ok).toBe(true);
  });

  test.each([false, "always"])(
    "a call that sets nothing neither prompts nor runs (confirm: %s)",
    async (confirm) => {
      const { executor, update, prompts } = crm(home);
      const [run, asked] = [update({ confirm }), prompts()];
      expect(await executor.call("update", { record: "1" })).toMatchObject(
        failure("INVALID_PARAMS", "set no field", false),
      );
      expect([run.mock.calls, asked]).toEqual([[], []]);
    },
  );

  test.each([
    [
      "a field that is not exposed",
      () => ({ margin: 9 }),
      '"margin", which `fields` does not expose. The fields are name, stage, note',
    ],
    ["a promise", async () => ({ stage: "won" }), "synchronously"],
    ["a throw", () => null.stage, "`sets` failed"],
  ])("%s in sets is reported, and nothing runs", async (_, sets, text) => {
    const { executor, update, errors } = crm(home);
    const run = update({ sets });
    expect(await executor.call("update", win)).toMatchObject(
      failure("ACTION_UNAVAILABLE", text, false),
    );
    expect([run.mock.calls, errors]).toEqual([[], [expect.stringContaining(text)]]);
  });

  test("the prompt has the old and new values, which follow an edit", async () => {
    const { executor, update, prompts } = crm(home);
    update({ confirm: "always" });
    const asked = prompts();
    const receipt = executor.call("update", win);
    await settle();
    const changeTo = (stage) => [{ id: "1", label: "Deal 1", values: { stage: ["open", stage] } }];
    expect(asked[0].changes).toEqual(changeTo("won"));
    expect(await asked[0].preview({ stage: "lost" })).toEqual(changeTo("lost"));
    expect(await asked[0].preview({ stage: 5 })).toBeUndefined();
    asked[0].approve({ args: { stage: "lost" } });
    expect((await receipt).changed.records.updated[0].values).toEqual({ stage: ["open", "lost"] });
  });

  test("an approval is stale if sets has come to give other values", async () => {
    const { executor, update } = crm(home);
    let stage = "won";
    const run = update({ confirm: "always", sets: () => ({ stage }) });
    executor.onConfirm(({ approve }) => ((stage = "lost"), approve()));
    expect((await executor.call("update", win)).error.code).toBe("APPROVAL_STALE");
    expect(run).not.toHaveBeenCalled();
  });

  test("values are masked and bounded", async () => {
    const { executor, update } = crm(home);
    update({ sensitive: ["note"] });
    const receipt = await executor.call("update", {
      record: "1",
      note: "hunter2",
      stage: "x".repeat(900),
    });
    const { note, stage } = receipt.changed.records.updated[0].values;
    expect([note, stage[1].length <= 200]).toEqual([["", "[masked]"], true]);
  });

  test("creates verifies the returned id and its values, and lists it as added", async () => {
    const { executor, create } = crm(home);
    create({ sets: ({ name }) => ({ name }) });
    expect(await executor.call("create", { name: "Acme" })).toMatchObject({
      ok: true,
      expect: "The new deal record exists",
      changed: { records: { added: [{ type: "deal", id: "4", label: "Acme" }] } },
    });
  });

  test.each([
    ["an id that does not exist", { run: () => ({ id: "9" }) }, 'no record "9"'],
    ["no id", { run() {} }, "must return the new record's id"],
    ["other values", { sets: () => ({ stage: "won" }) }, 'stage is "open"'],
  ])("a create that gives %s fails", async (_, declared, text) => {
    const { executor, create, ended } = crm(home);
    create(declared);
    expect(await ended(executor.call("create", { name: "Acme" }))).toMatchObject(
      failure("EXPECTATION_FAILED", text),
    );
  });

  test("deletes verifies that the row is gone", async () => {
    const { executor, remove, api, ended } = crm(home);
    remove();
    expect((await executor.call("remove", { record: "1" })).changed.records.removed).toEqual([
      { type: "deal", id: "1", label: "Deal 1" },
    ]);
    api.remove.mockImplementation(() => {});
    expect(await ended(executor.call("remove", { record: "2" }))).toMatchObject(
      failure("EXPECTATION_FAILED", "still exists"),
    );
  });

  test("a row whose declaration goes with it is still verified", async () => {
    const { executor, remove, api } = crm(home);
    const run = remove({
      forRecords: undefined,
      record: { type: "deal", id: "1" },
      run: () => (api.remove("1"), run.unregister()),
    });
    expect((await executor.call("remove", { record: "1" })).ok).toBe(true);
  });

  test.each([
    ["a policy", ({ record }) => (record.note === "mine" ? "allow" : { deny: "Not yours" })],
    [
      "an async policy",
      async (request) => (
        await settle(),
        request.record.note === "mine" ? "allow" : { deny: "Not yours" }
      ),
    ],
  ])("%s gets the row's fields", async (_, policy) => {
    const { executor, update, deals } = crm(home, { policy });
    deals.get("1").note = "mine";
    update({ many: true });
    expect(
      (await executor.call("update", { records: ["1", "2"], stage: "won" })).rows,
    ).toMatchObject({
      ok: 1,
      failed: [
        { id: "2", code: "PERMISSION_DENIED", message: expect.stringContaining("Not yours") },
      ],
    });
  });
});

test("an async policy is asked again if the row changed while it made up its mind", async () => {
  async function policy({ record }) {
    await settle();
    deals.get("1").stage = "locked";
    return record.stage === "open" ? "allow" : { deny: "Locked" };
  }
  const { executor, update, deals } = crm("on the page", { policy });
  update();
  expect(await executor.call("update", win)).toMatchObject(
    failure("PERMISSION_DENIED", "Locked", false),
  );
});

test("a write waits for an earlier one whose outcome is pending on the same row", async () => {
  const { executor, update, api, deals } = crm("on a server");
  const saves = [];
  const run = update({
    run({ record, stage }) {
      const save = deferred();
      saves.push(save);
      return { saved: save.promise.then(() => api.update(record, { stage })) };
    },
    outcome: ({ data }) => data.saved,
  });
  const receipts = [win, { record: "2", stage: "won" }, { ...win, stage: "lost" }].map((it) =>
    executor.call("update", it),
  );
  await settle();
  expect(run.mock.calls.map(([{ record }]) => record)).toEqual(["1", "2"]);
  saves[0].resolve();
  await settle();
  saves[2].resolve();
  const second = await receipts[2];
  expect(second.changed.records.updated[0].values).toEqual({ stage: ["won", "lost"] });
  await executor.undo(second.undo);
  expect(deals.get("1").stage).toBe("won");
  executor.dispose();
});

test("a filter is matched after the pending writes before it", async () => {
  const { executor, update, remove, api, deals } = crm("on the page");
  const saved = deferred();
  update({
    sets: undefined,
    run() {},
    outcome: () => saved.promise.then(() => api.update("1", { stage: "won" })),
  });
  remove({ many: true });
  executor.onConfirm(({ approve }) => approve());
  void executor.call("update", win);
  const receipt = executor.call("remove", {
    where: [{ field: "stage", op: "eq", value: "open" }],
    count: 2,
  });
  await settle();
  saved.resolve();
  expect([(await receipt).ok, [...deals.keys()]]).toEqual([true, ["1"]]);
});

test("a policy that denies without reading the record causes no request", async () => {
  const { executor, update, get } = crm("on a server", { policy: () => ({ deny: "No" }) });
  update();
  expect((await executor.call("update", win)).error.code).toBe("PERMISSION_DENIED");
  expect(get).not.toHaveBeenCalled();
});

test("a row that cannot be fetched for the policy runs nothing", async () => {
  const { executor, update, get } = crm("on a server", {
    policy: ({ record }) => record && "allow",
  });
  update();
  get.mockRejectedValue(new Error("Offline"));
  expect(await executor.call("update", win)).toMatchObject(
    failure("ACTION_UNAVAILABLE", "Offline", false),
  );
});

test("a declaration for one row is verified on the server, if its type has a resource", async () => {
  const { executor, update, ended } = crm("on a server");
  const shown = { id: "1", stage: "open" };
  executor.exposeRecords(() => [shown], { type: "deal", fields: ({ stage }) => ({ stage }) });
  update({
    forRecords: undefined,
    record: { type: "deal", id: "1" },
    run: () => void (shown.stage = "won"),
  });
  expect(await ended(executor.call("update", win))).toMatchObject(
    failure("EXPECTATION_FAILED", 'stage is "open"'),
  );
});

test("a row that has only left a view would not be known to be gone, so nothing runs", async () => {
  const { executor, declare } = setUp();
  const task = { id: "1", done: false };
  executor.exposeRecords(() => (task.done ? [] : [task]), {
    view: "open",
    fields: ({ done }) => ({ done }),
  });
  declare("remove", {
    kind: "write",
    forRecords: true,
    deletes: true,
    run: () => void (task.done = true),
  });
  expect(await executor.call("remove", { record: "1" })).toMatchObject(
    failure("ACTION_UNAVAILABLE", "may leave and still exist", false),
  );
});

test("a new row that the page has taken back is not listed as added", async () => {
  const { executor, create, api } = crm("on the page");
  const saved = deferred();
  create({ outcome: () => saved.promise });
  const receipt = executor.call("create", { name: "Acme" });
  await settle();
  api.remove("4");
  saved.reject(new Error("Refused"));
  expect(await receipt).toMatchObject({ ok: false, changed: { records: { added: [] } } });
});

test("a create that returns a row which was there before fails", async () => {
  const { executor, create } = crm("on the page");
  create({ run: () => ({ id: "2" }) });
  expect(await executor.call("create", { name: "Acme" })).toMatchObject(
    failure("EXPECTATION_FAILED", "existed before"),
  );
});

test("a field that this row lacks can be set, and a Date is compared by its value", async () => {
  const { executor, declare } = setUp();
  const task = { id: "1" };
  const due = new Date(0);
  executor.exposeRecords(() => [task], { fields: (item) => item });
  declare("plan", {
    kind: "write",
    forRecords: true,
    sets: () => ({ due }),
    run: () => void (task.due = new Date(0)),
  });
  expect((await executor.call("plan", { record: "1" })).changed.records.updated[0].values).toEqual({
    due: [null, due.toISOString()],
  });
});

describe("record(id, type)", () => {
  const checking = (check) => ({ expect: { desc: "It holds", check } });

  test("reaches any row of a resource, however slow the server is", async () => {
    const { executor, write, api, get, advance, deals } = crm("on a server");
    const slow = deferred();
    get.mockImplementationOnce(async ([id]) => (await slow.promise, [deals.get(id)]));
    write("copy", {
      run: () => api.create({ name: "Copy" }),
      ...checking(
        ({ data, record }) => record(data.id, "deal").stage === record("2", "deal").stage,
      ),
    });
    const receipt = executor.call("copy");
    await advance(10_000);
    slow.resolve();
    expect((await receipt).ok).toBe(true);
    expect(get.mock.calls.map(([ids]) => ids)).toEqual([["4"], ["2"]]);
  });

  test("waits for a pending outcome before it reads the server", async () => {
    const { executor, create, get } = crm("on a server");
    const saved = deferred();
    create({ outcome: () => saved.promise });
    const receipt = executor.call("create", { name: "Acme" });
    await settle();
    expect(get).not.toHaveBeenCalled();
    saved.resolve();
    expect(await receipt).toMatchObject({
      ok: true,
      changed: { records: { added: [{ id: "4" }] } },
    });
  });

  test.each([
    ["never answers", (app) => app.get.mockImplementation(never), "OUTCOME_UNKNOWN"],
    ["is asked for a new row each time", () => {}, "EXPECTATION_FAILED"],
  ])("ends its call if the server %s", async (_, prepare, code) => {
    const app = crm("on a server");
    let id = 0;
    prepare(app);
    app.write(
      "look",
      checking(({ record }) => record(`x${id++}`, "deal") !== undefined),
    );
    const receipt = app.executor.call("look");
    await app.advance(30_000);
    expect((await receipt).error.code).toBe(code);
  });
});

test.each([
  [{ sets: () => ({}) }, "`sets` needs a row"],
  [{ deletes: true }, "`deletes` needs a row"],
  [{ forRecords: true, sets: { stage: "won" } }, "`sets` must be a function"],
  [{ forRecords: true, deletes: "deal" }, "`deletes` must be true"],
  [{ forRecords: true, deletes: true, sets: () => ({}) }, "does not go with"],
  [{ forRecords: true, many: true, creates: "deal" }, "not both"],
  [{ creates: [] }, "what useRecords or useResource returned"],
  [{ creates: "deal", kind: "read" }, 'cannot be of kind "read"'],
])("the declaration %j is refused", (declared, text) => {
  expect(() => crm("on the page").write("act", declared)).toThrow(text);
});

test("a create that has no way to return the new id is refused", () => {
  const flow = { id: "add", desc: "Add.", creates: "deal", steps: [{ action: "save" }] };
  const { executor } = crm("on the page");
  expect(() => executor.register(flow)).toThrow("needs the new id");
  executor.register({ ...flow, result: (_, [saved]) => saved.data });
});

test("a create of a type that nothing exposes does not run", async () => {
  const { executor, create } = crm("on the page");
  create({ creates: "daal" });
  expect(await executor.call("create", { name: "Acme" })).toMatchObject(
    failure("ACTION_UNAVAILABLE", "cannot be verified", false),
  );
});

test("each of many rows reads only its own record", async () => {
  const { executor, declare, advance } = setUp();
  const tasks = Array.from({ length: 1_000 }, (_, id) => ({ id, done: false }));
  const fields = vi.fn(({ done }) => ({ done }));
  executor.exposeRecords(() => tasks, { fields });
  declare("finish", {
    kind: "write",
    forRecords: true,
    many: true,
    params: z.object({}),
    sets: () => ({ done: true }),
    run: ({ record }) => void (tasks[record].done = true),
  });
  const receipt = executor.call("finish", { records: tasks.slice(0, 50).map(({ id }) => id) });
  const reads = receipt.then(() => fields.mock.calls.length);
  await advance(1_000);
  expect((await receipt).rows.ok).toBe(50);
  expect(await reads).toBeLessThan(3 * tasks.length);
});
