import { expect, test } from "vitest";
import * as z from "zod";
import { setUp, throwing } from "../../support/executor.js";
import { failedAfterRun, recordsChanged, row, succeeded } from "../../support/receipts.js";

const SECRET = 'open "sesame"!';
const MASK = "[masked]";
const login = {
  params: z.object({ user: z.string().optional(), password: z.string() }),
  sensitive: ["password"],
};

/** `published` is all that actors, inspectors, the history and receipts were ever shown. */
function watched(options) {
  const seen = [];
  const app = setUp({
    inspect: ({ event, snapshot }) => seen.push(event, snapshot?.context, snapshot?.output),
    inspector: {
      event: (_, event) => seen.push(event),
      snapshot: (_, snapshot) => seen.push(snapshot),
    },
    ...options,
  });
  const signIn = (id = "login") =>
    app.executor.call(id, { user: "al", password: SECRET }, { callId: "k" });
  return { ...app, signIn, published: () => JSON.stringify([seen, app.executor.calls()]) };
}

test("policy, approver, run and check see the value, and the actor a masked copy", async () => {
  const got = [];
  const note = ({ password }) => void got.push(password);
  const { executor, declare, signIn, published } = watched({
    policy: ({ args }) => note(args) ?? "confirm",
  });
  executor.onConfirm((request) => note(request.args) ?? request.approve());
  declare("login", {
    ...login,
    run: note,
    expect: { desc: "In", check: ({ args }) => note(args) ?? true },
  });
  expect(await signIn()).toEqual(succeeded("login", { expect: "In" }));
  expect(got).toEqual(Array(5).fill(SECRET));
  expect(executor.calls()[0].actor.getSnapshot().context.args).toEqual({
    user: "al",
    password: MASK,
  });
  expect(published()).not.toContain("sesame");
});

test.each([
  ["as it is", (text) => text],
  ["in JSON", (text) => JSON.stringify(text).slice(1, -1)],
  ["in a query", (text) => new URLSearchParams({ p: text }).toString().slice(2)],
  ["in a path", encodeURIComponent],
])("an error that quotes the value %s is masked", async (_, encode) => {
  const { declare, signIn, published } = watched();
  declare("login", { ...login, run: throwing(`bad ${encode(SECRET)}`) });
  expect(await signIn()).toEqual(
    failedAfterRun("login", "EXECUTION_FAILED", `The action threw: bad ${MASK}.`),
  );
  expect(published()).not.toContain("sesame");
});

test.each([
  ["ACTION_UNAVAILABLE", { available: () => SECRET }],
  ["INVALID_PARAMS", { params: z.object({ password: z.string().refine(() => false, SECRET) }) }],
  ["PERMISSION_DENIED", { kind: "write" }],
  ["CONFIRMATION_DECLINED", { confirm: "always" }],
  ["EXPECTATION_FAILED", { expect: { desc: "In", check: () => ({ fail: SECRET }) } }],
])("the message of %s is masked", async (code, fields) => {
  const policy = ({ action }) => (action.kind === "write" ? { deny: SECRET } : "allow");
  const { executor, declare, signIn, published } = watched({ policy });
  executor.onConfirm((request) => request.decline(SECRET));
  declare("login", { ...login, ...fields });
  expect((await signIn()).error).toEqual({ code, message: expect.stringContaining(MASK) });
  expect(published()).not.toContain("sesame");
});

test("data, state, labels and an edit are masked", async () => {
  const { executor, declare, signIn, published } = watched();
  const saved = [];
  executor.exposeState("last", () => saved[0]?.text ?? "");
  executor.exposeRecords(() => saved, {
    label: ({ text }) => text,
    fields: ({ text }) => ({ text }),
  });
  executor.onConfirm((request) => request.approve({ args: { password: "new sesame" } }));
  declare("login", {
    ...login,
    confirm: "always",
    run: ({ password }) => (
      saved.push({ id: "k1", text: password }),
      { [password]: [`was ${SECRET}`] }
    ),
  });
  const changed = {
    ...recordsChanged({ added: [{ id: "k1", label: MASK }] }),
    state: [{ key: "last", from: "", to: MASK }],
  };
  expect(await signIn()).toEqual(
    succeeded("login", { args: { password: MASK }, data: { [MASK]: [`was ${MASK}`] }, changed }),
  );
  expect(published()).not.toContain("sesame");
});

test("numbers and nested values are masked, and a short one only as a whole word", async () => {
  const { executor, declare } = setUp();
  declare("pay", {
    params: z.object({ card: z.object({ cvc: z.number() }) }),
    sensitive: ["card"],
    run: ({ card }) => [card.cvc, "cvc 12", "t123"],
  });
  expect(await executor.call("pay", { card: '{"cvc":"12"}' })).toEqual(
    succeeded("pay", { data: [MASK, `cvc ${MASK}`, "t123"] }),
  );
});

test("a cut leaves no part of the value", async () => {
  const { declare, signIn } = watched();
  declare("login", { ...login, dataLimit: 9, run: () => SECRET });
  expect((await signIn()).data).toBe("[maske…");
});

test("a flow's secret stays masked in steps that do not declare it", async () => {
  const { executor, declare, signIn, published } = watched();
  declare("type", { params: z.object({ text: z.string() }), run: (args) => args });
  declare("pick", { record: SECRET });
  const steps = [
    { action: "type", args: ({ password }) => ({ text: password }) },
    { action: "pick", args: ({ password }) => ({ record: password }) },
  ];
  executor.register({ id: "job", desc: "job", kind: "read", ...login, steps });
  await signIn("job");
  expect(
    executor
      .calls()
      .slice(1)
      .map(({ receipt }) => receipt),
  ).toEqual([succeeded("type", { data: { text: MASK } }), succeeded(row("pick", MASK))]);
  expect(published()).not.toContain("sesame");
});

test("a step's secret stays masked in its flow's receipt", async () => {
  const { executor, declare, published } = watched();
  let typed = "";
  executor.exposeState("typed", () => typed);
  declare("login", { ...login, run: ({ password }) => void (typed = password) });
  executor.register({
    id: "job",
    desc: "job",
    steps: [{ action: "login", args: { password: SECRET } }],
  });
  expect((await executor.call("job")).changed).toEqual({
    observed: true,
    state: [{ key: "typed", from: "", to: MASK }],
  });
  expect(published()).not.toContain("sesame");
});

test.each([
  ["overlaps the mask's own text", ["ed]sesame"], `${MASK}sesame`],
  ["overlaps another", ["open ses", "sesame"], "open sesame"],
  ["is part of the mask's own text", ["mask"], MASK],
])("no part is left of a secret that %s", async (_, keys, said) => {
  const { executor, declare } = watched();
  const params = z.object({ keys: z.array(z.string()) });
  declare("login", { params, sensitive: ["keys"], run: () => `<${said}>` });
  expect(await executor.call("login", { keys })).toEqual(succeeded("login", { data: `<${MASK}>` }));
});
