import { createExecutor } from "surehand";
// @vitest-environment jsdom
import { describe, expect, onTestFinished, test } from "vitest";
import * as z from "zod";
import { failure } from "../../support/crm.ts";
import { withFetch } from "../../support/optimistic.ts";

const sets = () => ({ stage: "won" });
const takenBack = { ok: false, message: expect.stringContaining("taken back") };

async function won(declared, home) {
  const app = withFetch(home);
  app.optimistic(undefined, declared);
  expect((await app.win()).ok).toBe(true);
  return {
    ...app,
    change: async (values = { stage: "open" }) => {
      app.api.update("1", values);
      app.executor.notify();
      await app.advance(300);
    },
  };
}

function add(html) {
  document.body.innerHTML = html;
  onTestFinished(() => document.body.replaceChildren());
  return document.querySelector("#target");
}

test.each([
  ["no expectation", {}],
  ["`sets`", { sets }],
  ["a check", { expect: { desc: "Won", check: ({ record }) => record("1").stage === "won" } }],
  ["a confirmed outcome", { outcome: async () => {} }],
])("a rollback corrects a success with %s", async (_, declared) => {
  const { change, late, advance } = await won(declared);
  await advance(9_000);
  await change();
  expect(late()).toEqual({
    ok: false,
    message: 'The page has taken back the change to "1", so it was probably not saved.',
  });
});

test("a rollback that announces nothing is found too", async () => {
  const { api, late, advance } = await won();
  await advance(500);
  api.update("1", { stage: "open" });
  await advance(1_000);
  expect(late()).toEqual(takenBack);
});

test("a change after ten seconds is no rollback", async () => {
  const { change, late, advance } = await won();
  await advance(10_200);
  await change();
  expect(late()).toBeUndefined();
});

test("a value that moves on is no rollback", async () => {
  const { change, late } = await won({ sets });
  await change({ stage: "invoiced" });
  expect(late()).toBeUndefined();
});

test("a flag that goes back by design is no rollback, and a rollback that leaves a flag is one", async () => {
  const app = withFetch();
  app.optimistic(undefined, { run: () => app.api.update("1", { stage: "won", note: "saving" }) });
  await app.win();
  app.api.update("1", { note: "" });
  await app.advance(1_200);
  expect(app.late()).toBeUndefined();
  app.api.update("1", { stage: "open", note: "failed" });
  await app.advance(1_200);
  expect(app.late()).toEqual(takenBack);
});

test.each(["field", "state"])(
  "a %s that only says that a save is under way is no rollback",
  async (kind) => {
    const { optimistic, win, api, executor, advance, late } = withFetch();
    let isSaving = false;
    executor.exposeState("isSaving", () => isSaving);
    optimistic(undefined, {
      run: () => (kind === "state" ? (isSaving = true) : api.update("1", { note: "saving" })),
    });
    await win();
    isSaving = false;
    api.update("1", { note: "", stage: "won" });
    await advance(1_200);
    expect(late()).toBeUndefined();
  },
);

test("two saves of one field that are rolled back together are both corrected", async () => {
  const { update, executor, late, change } = await won();
  update();
  await executor.call("update", { record: "1", stage: "invoiced" });
  await change();
  expect([late(0), late(1)]).toEqual([takenBack, takenBack]);
});

test("a change that comes back after a stale read is a success again", async () => {
  const { change, late } = await won();
  await change();
  await change(sets());
  expect(late().ok).toBe(true);
});

test("a call that was taken back cannot be undone", async () => {
  const { change, executor } = await won({ sets, undo: { run() {} } });
  await change();
  expect(await executor.undo(executor.calls()[0].callId)).toMatchObject(
    failure("ACTION_UNAVAILABLE", "only a call that has succeeded", false),
  );
});

describe("another call", () => {
  test("that puts the value back is no rollback", async () => {
    const { update, executor, late, advance } = await won();
    update();
    await executor.call("update", { record: "1", stage: "open" });
    await advance(1_200);
    expect(late()).toBeUndefined();
  });

  test("that is still running may be the one that puts it back", async () => {
    const { write, api, executor, late, advance } = await won();
    const done = {};
    write("reset", {
      run: () => (api.update("1", { stage: "open" }), new Promise((end) => (done.end = end))),
    });
    void executor.call("reset");
    await advance(1_200);
    done.end();
    await advance(1_200);
    expect(late()).toBeUndefined();
  });

  test.each([
    ["row", { record: "2", stage: "lost" }],
    ["field", { record: "1", note: "Call back" }],
  ])("of another %s does not hide a rollback", async (_, args) => {
    const { update, executor, late, change } = await won();
    update();
    await executor.call("update", args);
    await change();
    expect([late(0), late(1)]).toEqual([takenBack, undefined]);
  });
});

describe("the person", () => {
  test("hides no rollback with a click that has changed another row", async () => {
    const { change, late, advance, api, executor } = await won();
    add('<button id="target"></button>').click();
    api.update("2", { stage: "lost" });
    executor.notify();
    await advance(100);
    await change();
    expect(late()).toEqual(takenBack);
  });

  test.each([
    [
      "a control, which acts once the server has answered",
      '<button id="target"></button>',
      1_500,
      undefined,
    ],
    ["an element, which acts at once", '<div id="target"></div>', 0, undefined],
    ["nothing, some time before the rollback", '<div id="target"></div>', 500, takenBack],
    ["a control, long before the rollback", '<button id="target"></button>', 2_500, takenBack],
    ["the chat", '<div data-surehand-ui><button id="target"></button></div>', 0, takenBack],
  ])("clicks %s", async (_, html, delay, result) => {
    const { change, late, advance } = await won();
    add(html).click();
    await advance(delay);
    await change();
    expect(late()).toEqual(result);
  });
});

test.each([
  ["goes", () => {}, takenBack],
  ["gets the server's id", (api) => api.create({ name: "New" }), undefined],
])("a new row %s", async (_, then, result) => {
  const { create, api, executor, advance, late } = withFetch();
  create();
  const { data } = await executor.call("create", { name: "New" });
  api.remove(data.id);
  then(api);
  await advance(1_200);
  expect(late()).toEqual(result);
});

test("a deleted row that comes back is a rollback", async () => {
  const { remove, api, executor, advance, late } = withFetch();
  remove();
  await executor.call("remove", { record: "2" });
  api.create({ id: "2", name: "Deal 2" });
  await advance(1_200);
  expect(late()).toEqual(takenBack);
});

test("exposed state can be taken back, unless it only leaves the page", async () => {
  const { write, executor, advance, late } = withFetch();
  const state = { likes: 0, draft: null };
  executor.exposeState("likes", () => state.likes);
  const hide = executor.exposeState("draft", () => state.draft);
  write("set", { params: z.looseObject({}), run: (values) => void Object.assign(state, values) });
  await executor.call("set", { draft: "Hello" });
  hide();
  await advance(1_200);
  await executor.call("set", { likes: 1 });
  state.likes = 0;
  await advance(1_200);
  expect([late(0), late(1)]).toEqual([undefined, takenBack]);
});

test("a change that was checked on the server does not depend on the page", async () => {
  const { change, late } = await won({ sets }, "on a server");
  await change();
  expect(late()).toBeUndefined();
});

test("one of many rows that is taken back is counted as failed", async () => {
  const { optimistic, executor, api, advance } = withFetch();
  optimistic(undefined, { many: true });
  const receipt = executor.call("win", { records: ["1", "2", "3"] });
  await advance(100);
  expect((await receipt).ok).toBe(true);
  api.update("2", { stage: "open" });
  await advance(1_200);
  expect(executor.calls()[0]).toMatchObject({
    late: { ok: false },
    rows: { ok: 2, failed: 1, list: [{ id: "2" }] },
  });
});

test("a flow is corrected with its step", async () => {
  const { optimistic, executor, api, advance } = withFetch();
  optimistic();
  executor.register({
    id: "flow",
    desc: "flow",
    steps: [{ action: "win", args: { record: "1" } }],
  });
  await executor.call("flow");
  api.update("1", { stage: "open" });
  await advance(1_200);
  expect(executor.calls().map(({ late }) => late)).toEqual([takenBack, takenBack]);
});

test("the watch holds no timer that would keep Node alive", async () => {
  const timers = [];
  const clock = {
    setTimeout: (work, delay) => timers[timers.push(setTimeout(() => work(), delay)) - 1],
    clearTimeout,
  };
  const executor = createExecutor({ clock });
  onTestFinished(executor.dispose);
  let count = 0;
  executor.exposeState("count", () => count);
  executor.register({ id: "add", desc: "add", run: () => ++count });
  await executor.call("add");
  const live = timers.filter((timer) => !Reflect.get(timer, "_destroyed"));
  expect(live.map((timer) => timer.hasRef())).toEqual([false]);
});
