import { describe, expect, test, vi } from "vitest";
import { crm, failure, HOMES } from "../../support/crm.ts";
import { deferred, settle, setUp, throwing } from "../../support/executor.ts";

const win = { record: "1", stage: "won" };
const changedAgain = failure("ACTION_UNAVAILABLE", "has changed again", false);

/** The same action as a released app declares it, with a check in the place of `sets`. */
const undeclared = {
  sets: undefined,
  expect: { desc: "It is won", check: ({ args, record }) => record(args.record).stage === "won" },
};

describe.each(HOMES)("with records %s", (home) => {
  test("undo.run gets the old values, the row with them applied, and the whole item", async () => {
    const { executor, update, api, deals } = crm(home);
    const run = vi.fn(({ args, revert }) => api.update(args.record, revert));
    update({ undo: { run } });
    const { undo } = await executor.call("update", win);
    deals.get("1").note = "Call back";
    expect(await executor.undo(undo)).toMatchObject({
      ok: true,
      changed: { records: { updated: [{ values: { stage: ["won", "open"] } }] } },
    });
    const { revert, fields, item } = run.mock.lastCall[0];
    expect({ revert, fields, item }).toEqual({
      revert: { stage: "open" },
      fields: { name: "Deal 1", stage: "open", note: "Call back" },
      item: { id: "1", name: "Deal 1", stage: "open", note: "", margin: 7 },
    });
  });

  describe.each([
    ["sets", {}],
    ["a check", undeclared],
  ])("and %s", (_, declared) => {
    test("a later edit of another field stays, and one of its own blocks the undo", async () => {
      const { executor, update, deals } = crm(home);
      update(declared);
      const [first, second] = [
        await executor.call("update", win),
        await executor.call("update", { ...win, record: "2" }),
      ];
      deals.get("1").note = "Call back";
      deals.get("2").stage = "lost";
      expect([await executor.undo(first.undo), await executor.undo(second.undo)]).toMatchObject([
        { ok: true },
        changedAgain,
      ]);
      expect([deals.get("1"), deals.get("2")]).toMatchObject([
        { stage: "open", note: "Call back" },
        { stage: "lost" },
      ]);
    });

    test("a row that was so already has no undo, though someone edited it meanwhile", async () => {
      const { executor, update, deals } = crm(home);
      deals.get("1").stage = "won";
      update({
        ...declared,
        run: async () => void (await settle(), (deals.get("1").note = "Theirs")),
      });
      const receipt = await executor.call("update", win);
      expect([receipt.ok, receipt.undo]).toEqual([true, undefined]);
    });

    test("a call that was confirmed late can be undone", async () => {
      const { executor, update, deals, advance } = crm(home);
      const saved = deferred();
      update({ ...declared, outcome: () => saved.promise });
      const receipt = executor.call("update", win, { callId: "late" });
      await advance(30_000);
      expect(await receipt).not.toHaveProperty("undo");
      saved.resolve();
      await advance(200);
      expect(executor.calls()[0].late).toMatchObject({ ok: true, undo: "late" });
      expect((await executor.undo("late")).ok).toBe(true);
      expect(deals.get("1").stage).toBe("open");
    });

    test("the rows of a partly failed call are undone, and those that were missed are named", async () => {
      const { executor, update, deals, api } = crm(home);
      update({ ...declared, many: true });
      api.update.mockImplementationOnce(throwing("Locked"));
      const receipt = await executor.call("update", { records: ["1", "2", "3"], stage: "won" });
      expect(receipt.error.code).toBe("ROWS_FAILED");
      deals.get("3").stage = "lost";
      expect((await executor.undo(receipt.undo)).rows).toMatchObject({
        ok: 1,
        failed: [{ id: "3" }],
      });
      expect([...deals.values()].map(({ stage }) => stage)).toEqual(["open", "open", "lost"]);
    });

    test("of many rows, one that the call did not change is not undone", async () => {
      const { executor, update, deals, api } = crm(home);
      update({
        ...declared,
        many: true,
        undo: { run: ({ args }) => api.update(args.record, { stage: "open" }) },
      });
      deals.get("2").stage = "won";
      const { undo } = await executor.call("update", { records: ["1", "2"], stage: "won" });
      expect(await executor.undo(undo)).toMatchObject({ ok: true, rows: { ok: 1 } });
      expect(deals.get("2").stage).toBe("won");
    });
  });

  /** Another edit of the row lands while the call waits for its outcome. */
  async function editedMeanwhile(declared) {
    const app = crm(home);
    const saved = deferred();
    app.update({ ...declared, outcome: () => saved.promise });
    const receipt = app.executor.call("update", win);
    await settle();
    app.deals.get("1").note = "Theirs";
    saved.resolve();
    return { ...app, undo: (await receipt).undo };
  }

  test("with sets, an edit during the call is not undone", async () => {
    const { executor, undo, deals } = await editedMeanwhile({});
    expect((await executor.undo(undo)).ok).toBe(true);
    expect(deals.get("1")).toMatchObject({ stage: "open", note: "Theirs" });
  });

  test("without sets, the person is first shown what would be put back", async () => {
    const { executor, undo, deals, prompts } = await editedMeanwhile(undeclared);
    const asked = prompts();
    const receipt = executor.undo(undo);
    await settle();
    expect(asked[0].changes).toEqual([
      { id: "1", label: "Deal 1", values: { stage: ["won", "open"], note: ["Theirs", ""] } },
    ]);
    asked[0].decline();
    expect([(await receipt).ran, deals.get("1").note]).toEqual([false, "Theirs"]);
  });

  test("a lone field that the check does not read is not taken for the call's own", async () => {
    const { executor, write, deals } = crm(home);
    write("raise", {
      forRecords: "deal",
      run: async () =>
        void (await settle(), Object.assign(deals.get("1"), { margin: 9, note: "Theirs" })),
      expect: { desc: "Raised", check: ({ record }) => record("1") && deals.get("1").margin === 9 },
      undo: { run: ({ revert }) => void Object.assign(deals.get("1"), revert) },
    });
    const { undo } = await executor.call("raise", { record: "1" });
    expect((await executor.undo(undo)).error.code).toBe("PERMISSION_DENIED");
    expect(deals.get("1").note).toBe("Theirs");
  });

  test("an undo that writes back an old row says what it erased", async () => {
    const { executor, update, deals, api } = crm(home);
    update({ undo: { run: ({ args, item }) => api.update(args.record, item) } });
    const { undo } = await executor.call("update", win);
    deals.get("1").note = "Theirs";
    expect(await executor.undo(undo)).toMatchObject(
      failure("EXPECTATION_FAILED", "a later edit of note"),
    );
  });

  test("a new row that was edited during the outcome is not removed without asking", async () => {
    const { executor, create, deals } = crm(home);
    const saved = deferred();
    create({ outcome: () => saved.promise });
    const receipt = executor.call("create", { name: "Acme" });
    await settle();
    deals.get("4").note = "Theirs";
    saved.resolve();
    expect((await executor.undo((await receipt).undo)).error.code).toBe("PERMISSION_DENIED");
  });

  test("a restored row may have a new timestamp, and the prompt names it", async () => {
    const { executor, remove, api } = crm(home);
    const shown = [];
    remove({
      confirm: "always",
      undo: { run: ({ item }) => api.create({ ...item, note: "Restored today" }) },
    });
    executor.onConfirm(({ record, approve }) => (shown.push(record.label), approve()));
    expect((await executor.undo((await executor.call("remove", { record: "1" })).undo)).ok).toBe(
      true,
    );
    expect(shown).toEqual(["Deal 1", "Deal 1"]);
  });

  test("a restore that failed under a new id is not repeated", async () => {
    const { executor, remove, api, ended } = crm(home);
    remove({ undo: { run: ({ fields }) => api.create(fields) } });
    const { undo } = await executor.call("remove", { record: "1" });
    expect((await ended(executor.undo(undo))).ok).toBe(false);
    expect((await executor.undo(undo)).ran).toBe(false);
  });

  test("a restore warns of a hidden column that has another value", async () => {
    const { executor, remove, api } = crm(home);
    remove({ undo: { run: ({ item }) => api.create({ ...item, margin: 0 }) } });
    const { warnings } = await executor.undo((await executor.call("remove", { record: "1" })).undo);
    expect(warnings).toEqual([expect.stringContaining("other values than before in margin")]);
  });

  test("the undo of a create removes the row", async () => {
    const { executor, create, deals, api, ended } = crm(home);
    create();
    const { undo } = await executor.call("create", { name: "Acme" });
    api.remove.mockImplementationOnce(() => {});
    expect(await ended(executor.undo(undo))).toMatchObject(
      failure("EXPECTATION_FAILED", "still exists"),
    );
    expect(await executor.undo(undo)).toMatchObject({
      ok: true,
      changed: { records: { removed: [{ id: "4" }] } },
    });
    expect(deals.has("4")).toBe(false);
  });

  test.each(["note", "margin"])(
    "a new row whose %s was edited since is not removed",
    async (field) => {
      const { executor, create, deals } = crm(home);
      create();
      const { undo } = await executor.call("create", { name: "Acme" });
      deals.get("4")[field] = "Theirs";
      expect(await executor.undo(undo)).toMatchObject(changedAgain);
    },
  );

  test.each([
    ["its old id", (item) => item, "1"],
    ["a new id", (item) => ({ ...item, id: "4" }), "4"],
  ])("a deleted row comes back whole, with %s", async (_, valuesOf, id) => {
    const { executor, remove, deals, api } = crm(home);
    remove({ undo: { run: ({ item }) => api.create(valuesOf(item)) } });
    const { undo } = await executor.call("remove", { record: "1" });
    expect(await executor.undo(undo)).toMatchObject({
      ok: true,
      changed: { records: { added: [{ id }] } },
    });
    expect(deals.get(id)).toMatchObject({ name: "Deal 1", margin: 7 });
  });

  test.each([true, undefined])(
    "restoring a row from its fields fails for the column it lacks (deletes: %s)",
    async (deletes) => {
      const { executor, remove, api, ended } = crm(home);
      remove({
        deletes,
        undo: { run: ({ args, fields }) => api.create({ id: args.record, ...fields }) },
      });
      const { undo } = await executor.call("remove", { record: "1" });
      expect(await ended(executor.undo(undo))).toMatchObject(
        failure("EXPECTATION_FAILED", "lacks margin"),
      );
    },
  );

  test("the item reaches no receipt, prompt or inspector", async () => {
    const seen = [];
    const { executor, remove, deals } = crm(home, {
      inspect: ({ snapshot, event }) => seen.push(snapshot?.context, event),
      policy: (request) => (seen.push({ ...request }), "confirm"),
    });
    deals.get("1").margin = "hidden-7";
    remove();
    executor.onConfirm((request) => (seen.push(request), request.approve()));
    const receipt = await executor.undo((await executor.call("remove", { record: "1" })).undo);
    expect(receipt.ok).toBe(true);
    expect(JSON.stringify([seen, receipt])).not.toContain("hidden-7");
  });

  test("the policy sees the row that an undo would bring back", async () => {
    const { executor, remove } = crm(home, {
      policy: ({ record }) => (record?.stage === "open" ? "allow" : { deny: "No" }),
    });
    remove();
    expect((await executor.undo((await executor.call("remove", { record: "1" })).undo)).ok).toBe(
      true,
    );
  });
});

test.each(["before", "after"])(
  "with a detail pane exposed %s the list, an undo gets the list's item",
  async (order) => {
    const { executor, declare } = setUp();
    let list = [{ id: "1", note: "new", margin: 7 }, { id: "2" }];
    const sources = [
      () => list,
      () => list.filter(({ id }) => id === "1").map(({ id }) => ({ id, note: "old", tab: 2 })),
    ];
    for (const items of order === "before" ? sources.toReversed() : sources) {
      executor.exposeRecords(items, { fields: ({ note }) => ({ note }) });
    }
    declare("remove", {
      kind: "write",
      forRecords: true,
      deletes: true,
      run: () => void (list = list.slice(1)),
      undo: { run: ({ item }) => void (list = [item, ...list]) },
    });
    expect((await executor.undo((await executor.call("remove", { record: "1" })).undo)).ok).toBe(
      true,
    );
    expect(list[0]).toEqual({ id: "1", note: "new", margin: 7 });
  },
);

test("a create in a list with a view can be undone", async () => {
  const { executor, declare } = setUp();
  const page = [];
  executor.exposeRecords(() => page, { view: 1, fields: () => ({}) });
  declare("add", {
    kind: "write",
    creates: true,
    run: () => (page.push({ id: "1" }), "1"),
    undo: { run: () => void page.pop() },
  });
  expect((await executor.undo((await executor.call("add")).undo)).ok).toBe(true);
});

test("old values keep their types, although the store changes them in place", async () => {
  const { executor, declare } = setUp();
  const task = { id: "1", due: new Date(0), tags: new Set(["a"]) };
  executor.exposeRecords(() => [task], { fields: ({ due, tags }) => ({ due, tags }) });
  declare("plan", {
    kind: "write",
    forRecords: true,
    sets: (_, { fields }) => ({ due: new Date(5), tags: [...fields.tags, "b"] }),
    run: () => void (task.due.setTime(5), task.tags.add("b")),
    undo: { run: ({ revert }) => void Object.assign(task, revert) },
  });
  expect((await executor.undo((await executor.call("plan", { record: "1" })).undo)).ok).toBe(true);
  expect(task).toEqual({ id: "1", due: new Date(0), tags: new Set(["a"]) });
});

test("a run that finished after its time-out can be undone, once the server has been read", async () => {
  const { executor, update, deals, api, advance } = crm("on a server");
  const slow = deferred();
  update({
    sets: undefined,
    run: ({ record, stage }) => slow.promise.then(() => api.update(record, { stage })),
  });
  const receipt = executor.call("update", win, { callId: "slow" });
  await advance(30_500);
  expect((await receipt).error.code).toBe("EXECUTION_TIMEOUT");
  slow.resolve();
  await settle();
  expect((await executor.undo(executor.calls()[0].late.undo)).ok).toBe(true);
  expect(deals.get("1").stage).toBe("open");
});

describe.each([
  ["creates", {}],
  ["no declaration", { creates: undefined }],
])("the undo of a new row on the page, with %s,", (_, declared) => {
  test("is refused after an edit of a hidden field", async () => {
    const { executor, create, deals } = crm("on the page");
    create(declared);
    const { undo } = await executor.call("create", { name: "New" });
    deals.get("4").margin = 9;
    expect(await executor.undo(undo)).toMatchObject(changedAgain);
  });

  test.each(["note", "margin"])(
    "shows it, if its %s was edited before the outcome",
    async (name) => {
      const { executor, create, deals } = crm("on the page");
      const saved = deferred();
      const shown = [];
      executor.onConfirm((request) => (shown.push(request.record.id), request.decline()));
      create({ ...declared, outcome: () => saved.promise });
      const receipt = executor.call("create", { name: "New" });
      await settle();
      deals.get("4")[name] = "Theirs";
      saved.resolve();
      await executor.undo((await receipt).undo);
      expect([shown, deals.has("4")]).toEqual([["4"], true]);
    },
  );
});

test("an edit that the page showed before the run, and the fetched row lacked, is not the call's", async () => {
  const { executor, update, deals, get } = crm("on a server");
  executor.exposeRecords(() => [...deals.values()], {
    type: "deal",
    fields: ({ stage, note }) => ({ stage, note }),
  });
  get.mockImplementationOnce(async () => {
    const read = { ...deals.get("1") };
    deals.get("1").note = "Theirs";
    return [read];
  });
  update({ sets: undefined, outcome: () => settle() });
  const { undo } = await executor.call("update", win);
  expect((await executor.undo(undo)).error.code).toBe("PERMISSION_DENIED");
  expect(deals.get("1").note).toBe("Theirs");
});
