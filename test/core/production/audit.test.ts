import { createExecutor } from "surehand";
import { describe, expect, test } from "vitest";
import { crm, HOMES } from "../../support/crm.ts";
import { deferred, never, settle, throwing } from "../../support/executor.ts";
import { outcomes } from "../../support/shop.ts";

const ISO = expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/);
const WIN = { record: "1", stage: "won" };
const moved = (id, from, to) => ({
  type: "deal",
  id,
  called: true,
  change: "updated",
  values: { stage: [from, to] },
});

function audited(home = "on the page", options = {}) {
  const entries = [];
  return { entries, ...crm(home, { onAudit: (entry) => entries.push(entry), ...options }) };
}

describe.each(HOMES)("with records %s", (home) => {
  test("a call has one entry by the time of its receipt, also with no history and when repeated", async () => {
    const { executor, entries, update } = audited(home, { limits: { history: 0 } });
    update();
    const options = { callId: "c", caller: "assistant" };
    const receipt = await executor.call("update", WIN, options);
    expect(entries).toStrictEqual([
      {
        ...options,
        actionId: "update",
        args: WIN,
        approved: false,
        edited: false,
        startedAt: ISO,
        endedAt: ISO,
        records: [moved("1", "open", "won")],
        state: [],
        receipt,
      },
    ]);
    await executor.call("update", WIN, options);
    await settle();
    expect(entries).toHaveLength(1);
  });

  test("added and removed records have their fields, and an undo names its call", async () => {
    const { executor, entries, create, remove } = audited(home);
    create();
    remove();
    await executor.call("create", { name: "New" });
    await executor.undo((await executor.call("remove", { record: "2" })).undo);
    expect(entries.map(({ records }) => records)).toMatchObject([
      [{ id: "4", label: "New", change: "added", values: { stage: [null, "open"] } }],
      [{ id: "2", change: "removed", values: { name: ["Deal 2", null] } }],
      [{ id: "2", change: "added", values: { name: [null, "Deal 2"] } }],
    ]);
    expect(entries.map(({ undoes }) => undoes)).toEqual([undefined, undefined, "call-2"]);
    await executor.undo("call-1");
    expect(entries.map(({ records }) => records[0].called)).toEqual([true, true, true, true]);
  });

  test("a bulk call has one entry with all its rows", async () => {
    const { executor, entries, update, api, deals, advance } = audited(home);
    while (deals.size < (home === "on a server" ? 500 : 30)) api.create({ name: "Deal" });
    update({ many: true });
    const records = [...deals.keys()];
    void executor.call("update", { records, stage: "won" });
    for (let i = 0; i < 500 && entries.length === 0; i++) await advance(100);
    expect(entries).toHaveLength(1);
    expect(entries[0].records).toEqual(records.map((id) => moved(id, "open", "won")));
  });

  test("a change that is confirmed late has one more entry, without the changes of others", async () => {
    const { executor, entries, update, api, advance } = audited(home);
    const saving = deferred();
    update({
      timeout: 100,
      run: ({ record, stage }) => saving.promise.then(() => api.update(record, { stage })),
    });
    void executor.call("update", WIN);
    await advance(500);
    api.update("2", { stage: "lost" });
    saving.resolve();
    await advance(500);
    expect(executor.calls()[0].late.undo).toBe("call-1");
    expect(entries.map(({ late, records }) => [late?.ok, records])).toEqual([
      [undefined, []],
      [true, [moved("1", "open", "won")]],
    ]);
  });

  test("each late entry of a bulk call has the rows that are news", async () => {
    const { executor, entries, update, api, advance } = audited(home, {
      timeouts: { outcome: 100 },
    });
    const { outcome, of } = outcomes();
    update({ many: true, outcome });
    void executor.call("update", { records: ["1", "2"], stage: "won" });
    await advance(1_000);
    for (const id of ["1", "2"]) {
      api.update(id, { stage: "won" });
      of[id].resolve();
      await advance(500);
    }
    expect(entries.slice(1).map(({ records }) => records)).toEqual([
      [moved("1", "open", "won")],
      [moved("2", "open", "won")],
    ]);
  });
});

describe("a late success whose check does not read the server", () => {
  const blind = { sets: undefined, undo: undefined, expect: { desc: "Done", check: () => true } };

  async function confirmLate(id, args, before = () => {}) {
    const app = audited("on a server", { timeouts: { outcome: 100, run: 1_000 } });
    const { outcome, of } = outcomes();
    app.update({ ...blind, many: "records" in args, run() {}, outcome });
    app.executor.register({ id: "win", desc: "Win.", steps: [{ action: "update", args: WIN }] });
    void app.executor.call(id, args);
    await app.advance(1_000);
    before(app);
    for (const [row, { resolve }] of Object.entries(of)) {
      app.api.update(row, { stage: "won" });
      resolve();
    }
    await app.advance(100);
    return { ...app, late: () => app.entries.filter((it) => it.late && it.actionId === id) };
  }

  test.each([
    ["a call", "update", WIN, ["1"]],
    ["a bulk call", "update", { records: ["1", "2"], stage: "won" }, ["1", "2"]],
    ["a flow", "win", {}, ["1"]],
  ])("has the new values for %s", async (_, id, args, ids) => {
    const { late } = await confirmLate(id, args);
    expect(late().flatMap((it) => it.records)).toEqual(ids.map((it) => moved(it, "open", "won")));
  });

  test.each([
    ["fails", throwing("Down")],
    ["does not answer", never],
  ])("is not held up, and has its entry, if the server %s", async (_, get) => {
    const app = await confirmLate("update", WIN, (it) => it.get.mockImplementation(get));
    expect(app.executor.calls()[0].late.ok).toBe(true);
    await app.advance(1_000);
    expect(app.late()).toMatchObject([{ late: { ok: true }, records: [] }]);
  });
});

test("what others change meanwhile is not a read's, and is told apart from a write's own row", async () => {
  const { executor, entries, update, declare, api } = audited();
  const otherEdit = async (stage) => api.update("2", { stage });
  declare("look", { run: () => otherEdit("lost") });
  update({ run: () => otherEdit("open").then(() => api.update("1", { stage: "won" })) });
  await executor.call("look");
  await executor.call("update", WIN);
  expect(entries.map(({ records }) => records)).toEqual([
    [],
    [moved("1", "open", "won"), { ...moved("2", "lost", "open"), called: false }],
  ]);
});

test("a record that a new one pushes off the loaded page is not said to be deleted", async () => {
  const { executor, entries, write } = audited("on a server");
  const notes = [{ id: "a" }, { id: "b" }];
  executor.exposeRecords(() => notes.slice(0, 2), { type: "note", view: 1, fields: () => ({}) });
  write("add", { creates: "note", run: () => (notes.unshift({ id: "c" }), { id: "c" }) });
  await executor.call("add");
  const records = entries[0].records.map((it) => [it.id, it.called, it.mayHaveMoved]);
  expect(records).toEqual([
    ["c", true, undefined],
    ["b", false, true],
  ]);
});

test("a late result is not repeated when the offer to undo it follows", async () => {
  const { executor, entries, update, advance } = audited("on a server", {
    timeouts: { outcome: 100 },
  });
  const answer = deferred();
  update({
    sets: undefined,
    expect: { desc: "Done", check: () => true },
    outcome: () => answer.promise,
  });
  const notes = [];
  executor.subscribe(({ call }) => call?.late && notes.push(call.late.undo));
  void executor.call("update", WIN);
  await advance(500);
  answer.resolve();
  await advance(500);
  expect(notes).toEqual([undefined, "call-1"]);
  expect(entries.map(({ late }) => late?.ok)).toEqual([undefined, true]);
});

test("a bulk call that is stopped lists the rows that it has changed on the server", async () => {
  const { executor, entries, update, api, advance } = audited("on a server");
  update({
    many: true,
    run: ({ record, stage }) => (record === "3" ? never() : api.update(record, { stage })),
  });
  const stopping = new AbortController();
  void executor.call("update", { records: ["1", "2", "3"], stage: "won" }, stopping);
  await advance(5_000);
  stopping.abort();
  await advance(1_000);
  expect(entries[0].receipt.error.code).toBe("CANCELLED");
  expect(entries.flatMap(({ records }) => records)).toEqual([
    moved("1", "open", "won"),
    moved("2", "open", "won"),
  ]);
});

test("what the page takes back is listed in reverse", async () => {
  const { executor, entries, update, create, api, advance } = audited();
  update();
  create();
  await executor.call("update", WIN);
  await executor.call("create", { name: "New" });
  api.update("1", { stage: "open" });
  api.remove("4");
  executor.notify();
  await advance(2_000);
  expect(entries.slice(2)).toMatchObject([
    { callId: "call-1", late: { ok: false }, records: [moved("1", "won", "open")] },
    {
      callId: "call-2",
      records: [{ id: "4", change: "removed", values: { name: ["New", null] } }],
    },
  ]);
});

test("a late result does not claim what a later call has changed", async () => {
  const { executor, entries, update, write, api, advance } = audited();
  const saving = deferred();
  update();
  write("import", {
    timeout: 100,
    run: () => saving.promise.then(() => api.create({ name: "New" })),
  });
  void executor.call("import");
  await advance(500);
  await executor.call("update", WIN);
  saving.resolve();
  await advance(500);
  expect(entries[2].records).toMatchObject([{ id: "4", change: "added" }]);
});

test("state and long values are not cut", async () => {
  const { executor, entries, write, api } = audited("on the page", { limits: { changes: 0 } });
  const long = "x".repeat(5_000);
  let draft = "";
  executor.exposeState("draft", () => draft);
  write("type", { run: () => api.update("1", { note: (draft = long) }) });
  await executor.call("type");
  expect(entries[0].state).toEqual([{ key: "draft", from: "", to: long }]);
  expect(entries[0].records[0].values).toEqual({ note: ["", long] });
});

test("a flow's steps have entries that name it", async () => {
  const { executor, entries, update } = audited();
  update();
  executor.register({ id: "win", desc: "Win.", steps: [{ action: "update", args: WIN }] });
  await executor.call("win");
  expect(entries.map(({ callId, flowCallId, records }) => [callId, flowCallId, records])).toEqual([
    ["call-1/1", "call-1", [moved("1", "open", "won")]],
    ["call-1", undefined, [moved("1", "open", "won")]],
  ]);
});

test("an entry says how the person answered", async () => {
  const { executor, entries, update } = audited();
  update({ confirm: "once" });
  const answers = [
    (request) => request.decline(),
    (request) => request.approve({ args: { stage: "lost" } }),
    (request) => request.approve({ remember: true }),
  ];
  executor.onConfirm((request) => answers.shift()(request));
  for (let i = 0; i < 4; i++) await executor.call("update", WIN);
  expect(entries.map((it) => [it.approved, it.approval, it.edited, it.args.stage])).toEqual([
    [false, undefined, false, "won"],
    [true, "prompt", true, "lost"],
    [true, "prompt", false, "won"],
    [true, "remembered", false, "won"],
  ]);
});

test.each(["4821", "correct horse battery"])("no entry holds the secret %s", async (note) => {
  const { executor, entries, update, remove, api, advance } = audited();
  update({ sensitive: ["note"] });
  remove();
  await executor.call("update", { record: "1", note, stage: 5 });
  await executor.call("update", { record: "1", note });
  api.update("1", { note: "" });
  executor.notify();
  await advance(2_000);
  await executor.undo((await executor.call("update", { record: "2", note })).undo);
  await executor.call("update", { record: "3", note });
  await executor.call("remove", { record: "3" });
  expect(entries[0]).not.toHaveProperty("args");
  expect(entries[2].records[0].values).toEqual({ note: ["[masked]", ""] });
  expect(entries.at(-1).records[0].values.note).toEqual(["[masked]", null]);
  expect(JSON.stringify(entries)).not.toContain(note);
});

test("an entry has the whole receipt, where a model's is screened", async () => {
  const policy = ({ action }) => (action.id === "read_page" ? { deny: "No" } : "allow");
  const { executor, entries, update } = audited("on the page", { policy });
  update();
  expect(await executor.call("update", WIN, { caller: "assistant" })).toHaveProperty("withheld");
  expect(entries[0].receipt).not.toHaveProperty("withheld");
  expect(entries[0].receipt.changed.records.updated[0].values).toEqual({ stage: ["open", "won"] });
});

test.each([
  ["throws", throwing("Down"), ["Down"]],
  ["rejects", () => Promise.reject(new Error("Down")), ["Down"]],
  ["never ends", never, []],
  ["changes its entry", (entry) => (entry.receipt.changed.records.updated.length = 0), []],
])("an onAudit that %s does not change the call", async (_, onAudit, reported) => {
  const [plain, app] = [crm("on the page", {}), crm("on the page", { onAudit })];
  plain.update();
  app.update();
  expect(await app.executor.call("update", WIN)).toEqual(await plain.executor.call("update", WIN));
  await settle();
  expect(app.errors).toEqual(reported);
});

test("an onAudit that is no function is refused", () => {
  expect(() => createExecutor({ onAudit: [] as never })).toThrow("`onAudit` must be a function.");
});
