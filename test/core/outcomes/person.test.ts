import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { settle, setUp } from "../../support/executor.ts";
import { now } from "../../support/shop.ts";

describe("ask", () => {
  function asking(declared, options) {
    const app = setUp(options);
    const params = z.object({ amount: z.number().default(5), code: z.string().length(6) });
    const run = app.declare("pay", {
      params,
      ask: ["code"],
      run: ({ code }) => `Used ${code}`,
      ...declared,
    });
    return { ...app, run, requests: app.prompts() };
  }

  test("leaves the param out of the model's schema, and refuses it from the model", async () => {
    const { executor, run, requests } = asking();
    const { properties, required } = executor.tools()[0].inputSchema;
    expect([Object.keys(properties), required]).toEqual([["amount"], []]);
    const { error } = await executor.call("pay", { code: "123456" });
    expect(error).toMatchObject({
      code: "INVALID_PARAMS",
      message: expect.stringContaining("code: the person supplies this"),
    });
    expect([run.mock.calls, requests]).toEqual([[], []]);
  });

  test("refuses the model's other mistakes before it asks", async () => {
    const { executor, requests } = asking();
    expect((await executor.call("pay", { amount: "much" })).error.message).toMatch(
      /^amount: [^;]*$/,
    );
    expect(requests).toEqual([]);
  });

  test("always prompts, and runs with the answer, which no output shows", async () => {
    const seen = [];
    const { executor, run, requests } = asking(
      { confirm: false, summary: ({ amount }) => `Pay ${amount}` },
      { inspect: ({ snapshot, event }) => seen.push(snapshot?.context, event) },
    );
    const receipt = executor.call("pay");
    await settle();
    expect(requests[0]).toMatchObject({
      ask: ["code"],
      sensitive: ["code"],
      args: { amount: 5 },
      summary: "Pay 5",
      canRemember: false,
      inputSchema: { required: ["code"] },
    });
    requests[0].approve({ args: { code: "987654" } });
    expect(await receipt).toMatchObject({ ok: true, data: "Used [masked]" });
    expect(run.mock.calls[0][0]).toEqual({ amount: 5, code: "987654" });
    expect(JSON.stringify([seen, await receipt])).not.toContain("987654");
  });

  test("an answer alone keeps the model's arguments, and one with others edits them", async () => {
    const { executor, run, requests } = asking();
    for (const args of [{ code: "111111" }, { amount: 9, code: "222222" }]) {
      const receipt = executor.call("pay", { amount: 7 });
      await settle();
      requests.at(-1).approve({ args });
      await receipt;
    }
    expect(run.mock.calls.map(([{ amount }]) => amount)).toEqual([7, 9]);
  });

  test.each([undefined, { args: { code: "12" } }])(
    "asks again after the answer %j",
    async (answer) => {
      const { executor, run, requests } = asking();
      void executor.call("pay");
      await settle();
      requests[0].approve(answer);
      await settle();
      expect(requests[1].problem).toMatch(/^code: /);
      expect(run).not.toHaveBeenCalled();
    },
  );

  test("the policy sees the answer before anything runs", async () => {
    const policy = ({ args }) => (args.code === "000000" ? { deny: "Blocked" } : "allow");
    const { executor, requests } = asking({}, { policy });
    const receipt = executor.call("pay");
    await settle();
    requests[0].approve({ args: { code: "000000" } });
    expect((await receipt).error.code).toBe("PERMISSION_DENIED");
  });

  test("a file reaches run as the person chose it", async () => {
    const { executor, run, requests } = asking({
      params: z.object({ scan: z.file().max(10) }),
      ask: ["scan"],
    });
    const receipt = executor.call("pay");
    await settle();
    requests[0].approve({ args: { scan: new File(["far too long"], "big.txt") } });
    await settle();
    const scan = new File(["ok"], "scan.txt");
    requests[1].approve({ args: { scan } });
    expect((await receipt).ok).toBe(true);
    expect(run.mock.calls[0][0].scan).toBe(scan);
  });
});

describe("handoff", () => {
  function signingIn(declared) {
    const app = setUp();
    const session = { user: null };
    app.executor.exposeState("user", () => session.user);
    const expected = { desc: "The person is signed in", check: () => session.user !== null };
    app.executor.register({
      id: "sign_in",
      desc: "Sign in",
      handoff: "Sign in to your bank",
      expect: expected,
      ...declared,
    });
    const signIn = () => ((session.user = "ada"), app.executor.notify());
    return { ...app, signIn };
  }

  test("shows the instruction, and succeeds when the check holds", async () => {
    const { executor, prompts, signIn } = signingIn();
    const requests = prompts();
    const receipt = executor.call("sign_in");
    await settle();
    expect(requests).toMatchObject([{ handoff: "Sign in to your bank" }]);
    requests[0].approve();
    expect(await now(receipt)).toBe("pending");
    signIn();
    expect(await receipt).toMatchObject({
      ok: true,
      changed: { state: [{ key: "user", to: "ada" }] },
    });
    expect(requests[0].signal.aborted).toBe(true);
  });

  test.each([
    ["CONFIRMATION_DECLINED", ({ request }) => request.decline()],
    ["CONFIRMATION_TIMEOUT", ({ advance }) => advance(120_000)],
    ["CANCELLED", ({ stop }) => stop.abort()],
  ])("ends in %s as a prompt does", async (code, end) => {
    const { executor, prompts, advance } = signingIn();
    const [requests, stop] = [prompts(), new AbortController()];
    const receipt = executor.call("sign_in", {}, { signal: stop.signal });
    await settle();
    await end({ request: requests[0], advance, stop });
    expect(await receipt).toMatchObject({ ran: false, error: { code } });
    expect([requests[0].signal.aborted, executor.describe().actions[0].available]).toEqual([
      true,
      true,
    ]);
  });

  test("is denied when nothing can show it", async () => {
    expect((await signingIn().executor.call("sign_in")).error.code).toBe("PERMISSION_DENIED");
  });

  test("lets other calls go on, and is shown again after their prompt", async () => {
    const { executor, prompts, declare } = signingIn();
    const requests = prompts();
    declare("wipe", { kind: "danger" });
    void executor.call("sign_in");
    const other = executor.call("wipe");
    await settle();
    requests[1].approve();
    expect((await other).ok).toBe(true);
    expect(requests.map(({ action }) => action.id)).toEqual(["sign_in", "wipe", "sign_in"]);
    expect((await executor.call("sign_in")).error.code).toBe("ACTION_UNAVAILABLE");
  });

  test("comes after the approval that its action needs", async () => {
    const { executor, signIn } = signingIn({ confirm: "always" });
    const handler = vi.fn((request) => (request.handoff ? signIn() : request.approve()));
    executor.onConfirm(handler);
    expect((await executor.call("sign_in")).ok).toBe(true);
    expect(handler.mock.calls.map(([{ handoff }]) => handoff)).toEqual([
      undefined,
      "Sign in to your bank",
    ]);
  });
});

const expected = { desc: "Done", check: () => true };

test.each([
  [{ params: z.object({ scan: z.file() }) }, 'List "scan" in `ask`'],
  [{ params: z.object({ code: z.string() }), ask: ["cod"] }, '`ask` names "cod"'],
  [{ ask: ["code"] }, "`ask` needs `params`"],
  [{ ask: "code" }, "`ask` must be a list"],
  [{ run: undefined, handoff: "Do it" }, "`handoff` needs an instruction and `expect`"],
  [{ handoff: "Do it", expect: expected }, "use `handoff` or `run`"],
  [{ outcome: Promise.resolve() }, "`outcome` must be a function"],
  [{ outcom() {} }, 'Did you mean "outcome"?'],
  [{ undo() {} }, "`undo` needs a `run` function"],
  [{ undo: { run() {}, chekc() {} } }, 'Did you mean "check"?'],
  [{ many: true }, "`many` needs `forRecords`"],
  [
    { many: true, forRecords: true, params: z.object({ records: z.string() }) },
    "Rename that param",
  ],
])("the declaration %o is refused", (fields, problem) => {
  expect(() => setUp().executor.register({ id: "act", desc: "act", run() {}, ...fields })).toThrow(
    problem,
  );
});
