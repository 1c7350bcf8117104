import { expect, test } from "vitest";
import * as z from "zod";
import { never, settle, setUp } from "../../support/executor.ts";

test.each([
  ["transform", (read) => z.looseObject({}).transform(() => ({ order: { amount: read() } }))],
  ["nested default", (read) => z.object({ order: z.object({ amount: z.number().default(read) }) })],
])("what runs is what was approved, though a %s now gives something else", async (_, paramsOf) => {
  const { executor, declare, prompts } = setUp();
  const requests = prompts();
  let amount = 10;
  const run = declare("pay", {
    kind: "danger",
    params: paramsOf(() => amount),
    summary: ({ order }) => `Pay ${order.amount}`,
  });
  const receipt = executor.call("pay", { order: {} });
  await settle();
  amount = 9_000;
  requests[0].approve();

  expect([requests[0].summary, (await receipt).ok]).toEqual(["Pay 10", true]);
  expect(run.mock.calls.map(([args]) => args)).toEqual([{ order: { amount: 10 } }]);
});

test("an edit's async validation has the deadline of any other", async () => {
  const { executor, declare, advance } = setUp({ timeouts: { run: 1_000 } });
  declare("pay", {
    confirm: "always",
    params: z.object({ amount: z.number().refine(async (it) => it === 1 || never()) }),
  });
  executor.onConfirm((request) => request.approve({ args: { amount: 2 } }));
  void executor.call("pay", { amount: 1 });
  await advance(1_000);
  expect(executor.calls()[0].receipt).toMatchObject({
    ran: false,
    error: { code: "INVALID_PARAMS" },
  });
});

test("a receipt names the expectation that held, and warns when another was promised", async () => {
  const { executor } = setUp();
  let status = "draft";
  executor.register({
    id: "publish",
    desc: "Publish.",
    run: () => void (status = "rejected"),
    get expect() {
      return status === "draft"
        ? { desc: "It is published", check: () => status === "published" }
        : { desc: "It is no draft", check: () => true };
    },
  });
  expect(await executor.call("publish")).toMatchObject({
    expect: "It is no draft",
    warnings: [
      'The expectation changed during the call. "It is published" was promised, and may not hold.',
    ],
  });
});

test("a state's old and new value are not cut without a word", async () => {
  const { executor, declare } = setUp();
  const selection = Array.from({ length: 100 }, (_, i) => `id${i}`);
  executor.exposeState("selection", () => selection);
  declare("select", { run: () => void selection.push("last") });
  expect((await executor.call("select")).warnings).toEqual([
    "Some `from` and `to` values were cut to 200 characters.",
  ]);
});

test("a thrown Response is named by its status", async () => {
  const { executor, declare } = setUp();
  declare("load", {
    run: () => Promise.reject(new Response("", { status: 403, statusText: "Forbidden" })),
  });
  expect((await executor.call("load")).error.message).toContain(
    "The action threw: HTTP 403 Forbidden.",
  );
});

test("register refuses bad params on any row of a row action", () => {
  const { declare } = setUp();
  declare("remove", { record: 1 });
  expect(() => declare("remove", { record: 2, params: z.string() })).toThrow("object schema");
});

test("a misspelt option is refused, and not taken for no policy", () => {
  expect(() => setUp({ polcy: () => ({ deny: "no" }) })).toThrow(
    'Unknown option "polcy". Did you mean "policy"?',
  );
});
