import { describe, expect, test } from "vitest";
import * as z from "zod";
import { crm, failure, HOMES } from "../../support/crm.ts";
import { deferred, settle, setUp, throwing } from "../../support/executor.ts";

const lost = () => Promise.reject(new TypeError("Failed to fetch"));
const response = (status) => async () => new Response(null, { status });
const win = { record: "1", stage: "won" };

function call(declared) {
  const { executor, declare } = setUp();
  declare("save", { kind: "write", ...declared });
  return executor.call("save");
}

describe.each(["run", "outcome"])("%s", (name) => {
  test.each([
    ["a Response with status 500", response(500)],
    ["several, of which one has status 500", () => Promise.all([response(200)(), response(500)()])],
  ])("that gives %s is a refusal", async (_, answer) => {
    expect(await call({ [name]: answer })).toMatchObject(failure("OUTCOME_FAILED", "HTTP 500"));
  });

  test.each([200, 303])("that gives a Response with status %i succeeds", async (status) => {
    expect((await call({ [name]: response(status) })).ok).toBe(true);
  });

  test("that ends in a redirect of Next.js succeeds", async () => {
    const redirect = Object.assign(new Error("NEXT_REDIRECT"), {
      digest: "NEXT_REDIRECT;push;/orders;307;",
    });
    expect((await call({ [name]: () => Promise.reject(redirect) })).ok).toBe(true);
  });

  test.each([
    new TypeError("Failed to fetch"),
    new TypeError("NetworkError when attempting to fetch resource."),
    new TypeError("Load failed"),
    new DOMException("The operation timed out.", "TimeoutError"),
    Object.assign(new Error("Network Error"), { code: "ERR_NETWORK" }),
  ])("that loses its reply has an unknown outcome (%s)", async (error) => {
    expect(await call({ [name]: () => Promise.reject(error) })).toMatchObject(
      failure("OUTCOME_UNKNOWN", "no answer came"),
    );
  });

  test.each([
    [new Error("a delivered order cannot be cancelled"), "will fail again unless"],
    [new Error("Failed to fetch the order"), "will fail again unless"],
    [Object.assign(new Error("No"), { status: 422 }), "would be refused again"],
    [Object.assign(new Error("Busy"), { response: { status: 503 } }), "a second try could work"],
  ])("that rejects with %s says whether a second try could work", async (error, advice) => {
    expect((await call({ [name]: () => Promise.reject(error) })).error.message).toContain(advice);
  });

  test("that loses only its reply succeeds, if the server's row passes the check", async () => {
    const { executor, update, api, deals } = crm("on a server");
    const save = () => (api.update("1", { stage: "won" }), lost());
    update({ run() {}, [name]: save });
    const receipt = await executor.call("update", win);
    expect(receipt).toMatchObject({ ok: true, changed: { observed: true } });
    expect(receipt.outcome).toBeUndefined();
    await executor.undo(receipt.undo);
    expect(deals.get("1").stage).toBe("open");
  });

  test("that loses its reply is unknown, if the row was as promised all along", async () => {
    const { executor, update } = crm("on a server");
    update({ run() {}, [name]: lost });
    expect(await executor.call("update", { ...win, stage: "open" })).toMatchObject(
      failure("OUTCOME_UNKNOWN", ""),
    );
  });

  test("that is refused fails, although someone else has set the same value", async () => {
    const { executor, update, api } = crm("on a server");
    update({ run() {}, [name]: () => (api.update("1", { stage: "won" }), response(409)()) });
    expect(await executor.call("update", win)).toMatchObject(failure("OUTCOME_FAILED", "409"));
  });
});

describe("a server action that redirects", () => {
  const unknown = failure("OUTCOME_UNKNOWN", "the server redirected");

  async function redirected(after, declared, args) {
    const { executor, declare, advance } = setUp();
    let tasks = [{ id: "1", done: false }];
    executor.exposeRecords(() => tasks, { type: "task", fields: ({ done }) => ({ done }) });
    const redirect = Object.assign(new Error("NEXT_REDIRECT"), {
      digest: "NEXT_REDIRECT;push;/;307;",
    });
    const run = () => ((tasks = after), Promise.reject(redirect));
    declare("save", { kind: "write", ...declared, run });
    const receipt = executor.call("save", args);
    await advance(2_100);
    return receipt;
  }

  test.each([
    ["does not show the row, such as a sign-in page, has an unknown outcome", undefined, unknown],
    [
      "shows the row unchanged fails",
      [{ id: "1", done: false }],
      failure("EXPECTATION_FAILED", ""),
    ],
    ["shows the row changed succeeds", [{ id: "1", done: true }], { ok: true }],
  ])("to a page that %s", async (_, after, result) => {
    const declared = { forRecords: "task", sets: () => ({ done: true }) };
    expect(await redirected(after, declared, { record: "1" })).toMatchObject(result);
  });

  test("gives no id, so the outcome of a create is unknown", async () => {
    const after = ["1", "2"].map((id) => ({ id, done: false }));
    expect(await redirected(after, { creates: "task" })).toMatchObject(unknown);
  });
});

test("a read that gives a Response with status 500 fails", async () => {
  expect(await call({ kind: "read", run: response(500) })).toMatchObject(
    failure("EXECUTION_FAILED", "HTTP 500"),
  );
});

test("an outcome does not confirm a row that the server has not changed", async () => {
  const { executor, update } = crm("on a server");
  update({ sets: undefined, run() {}, outcome: async () => {} });
  const receipt = await executor.call("update", win);
  expect(receipt.outcome).toBeUndefined();
  expect(receipt.warnings).toEqual([expect.stringContaining("unconfirmed")]);
});

describe.each(HOMES)("%s, a run without a check that finishes after its time-out", (home) => {
  test.each([true, false])("is a late success only if it changed its row (%s)", async (changes) => {
    const { executor, update, api, advance } = crm(home);
    const slow = deferred();
    update({
      sets: undefined,
      run: () => slow.promise.then(() => api.update(changes ? "1" : "2", { stage: "won" })),
    });
    void executor.call("update", win);
    await advance(30_100);
    slow.resolve();
    await advance(2_100);
    expect(executor.calls()[0].late.ok).toBe(changes);
  });
});

describe("a payment whose earlier try may have arrived", () => {
  const abortable = (_, { signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

  async function paidPerhaps(first = abortable, declared = {}) {
    const app = setUp();
    const run = app.declare("pay", {
      kind: "write",
      params: z.object({ cents: z.number() }),
      ...declared,
    });
    run.mockImplementationOnce(first);
    const pay = (cents = 5) => app.executor.call("pay", { cents });
    void pay();
    await app.advance(30_100);
    return { ...app, run, pay };
  }

  test.each([
    ["was aborted at its time-out", abortable],
    ["lost its reply", lost],
  ])("runs again only once the person has been told and agreed, if it %s", async (_, first) => {
    const { run, pay, prompts } = await paidPerhaps(first);
    expect(await pay()).toMatchObject(failure("PERMISSION_DENIED", "may have taken effect", false));
    const requests = prompts();
    const receipt = pay();
    await settle();
    expect(requests).toMatchObject([
      { repeats: "call-1", warning: expect.stringContaining("twice") },
    ]);
    expect(run).toHaveBeenCalledOnce();
    requests[0].approve();
    expect((await receipt).ok).toBe(true);
    expect((await pay()).ok).toBe(true);
  });

  test("is not covered by a remembered approval", async () => {
    const { executor, declare, prompts, advance } = setUp();
    declare("pay", { kind: "write", confirm: "once", run: lost });
    const requests = prompts();
    void executor.call("pay");
    await settle();
    requests[0].approve({ remember: true });
    await advance(100);
    void executor.call("pay");
    await settle();
    expect(requests[1].repeats).toBe("call-1");
  });

  test("cannot be reached by editing the arguments of another prompt", async () => {
    const { run, pay, prompts, executor } = await paidPerhaps(lost);
    run.unregister();
    executor.register({
      id: "pay",
      desc: "pay",
      kind: "danger",
      params: z.object({ cents: z.number() }),
      run,
    });
    const requests = prompts();
    const receipt = pay(6);
    await settle();
    requests[0].approve({ args: { cents: 5 } });
    expect(await receipt).toMatchObject(failure("APPROVAL_STALE", "may have taken effect", false));
  });

  test("does not hold up another amount", async () => {
    expect((await (await paidPerhaps()).pay(6)).ok).toBe(true);
  });

  test("needs no prompt once it is known to have been refused", async () => {
    const slow = deferred();
    const { pay } = await paidPerhaps(() => slow.promise.then(throwing("declined")));
    slow.resolve();
    await settle();
    expect((await pay()).ok).toBe(true);
  });

  test("prompts as one of many rows too", async () => {
    const { executor, update, prompts, advance } = crm("on the page");
    update({ many: true, run: lost });
    void executor.call("update", { records: ["1"], stage: "won" });
    await advance(100);
    const requests = prompts();
    void executor.call("update", { records: ["2", "1"], stage: "won" });
    await settle();
    expect(requests[0].repeats).toBe("call-1/1");
  });
});
