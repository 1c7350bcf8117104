import { describe, expect, test } from "vitest";
import * as z from "zod";
import { never, settle, setUp, throwing } from "../../support/executor.js";
import {
  cancelledAfterRun,
  failedAfterRun,
  refused,
  succeeded,
  unavailable,
} from "../../support/receipts.js";

const done = (action) => ({ action, ok: true, ran: true });
const notRun = (action) => ({ action, ok: false, ran: false });
const CIRCLE = "The flow reaches itself through its steps";

function stepFailed(position, { action, error }, rest, flow = "job") {
  return failedAfterRun(
    flow,
    "STEP_FAILED",
    `Step ${position} ("${action.id}") failed. ${error.code}: ${error.message}`,
    rest,
  );
}

function withFlow(steps, fields, options) {
  const app = setUp(options);
  const flow = (id, ids, more) =>
    app.executor.register({
      id,
      desc: id,
      kind: "read",
      steps: ids.map((step) => (step.action ? step : { action: step })),
      ...more,
    });
  flow("job", steps, fields);
  const controller = new AbortController();
  const start = (args) =>
    app.executor.call("job", args, { signal: controller.signal, caller: "assistant" });
  return { ...app, flow, start, stop: () => controller.abort() };
}

test("steps get the flow's arguments and the earlier receipts, and the receipt sums them up", async () => {
  let total = 0;
  const { executor, declare, start } = withFlow(
    [
      { action: "add", args: { n: 1 } },
      { action: "add", when: false },
      {
        action: "add",
        args: ({ n }, [first]) => ({ n: n + first.data }),
        when: (_, receipts) => receipts.length === 1,
      },
      { action: "add", when: ({ n }) => n > 5 },
    ],
    { params: z.object({ n: z.number() }), expect: { desc: "Seven", check: () => total === 7 } },
  );
  executor.exposeState("total", () => total);
  declare("add", { params: z.object({ n: z.number() }), run: ({ n }) => (total += n) });
  const changed = { observed: true, state: [{ key: "total", from: 0, to: 7 }] };
  expect(await start({ n: 5 })).toEqual(
    succeeded("job", { expect: "Seven", steps: [done("add"), done("add")], changed }),
  );
  expect(executor.calls().map(({ callId, flowCallId }) => [callId, flowCallId])).toEqual([
    ["call-1", undefined],
    ["call-1/1", "call-1"],
    ["call-1/3", "call-1"],
  ]);
});

test("a step waits for its action to mount and become available", async () => {
  const { declare, start, advance } = withFlow(["save"]);
  let ready = false;
  const call = start();
  await advance(500);
  declare("save", { available: () => ready });
  await advance(500);
  ready = true;
  await advance(100);
  expect(await call).toEqual(
    succeeded("job", {
      steps: [done("save")],
      changed: { observed: true, actions: { added: ["save"], removed: [] } },
    }),
  );
});

describe("while records are loading", () => {
  function loadingFlow(options) {
    const app = withFlow(["save"], {}, options);
    const page = { items: undefined };
    app.executor.exposeRecords(() => page.items, { fields: () => ({}) });
    const ended = () => app.executor.calls()[0].receipt;
    void app.start();
    return { ...app, page, ended };
  }

  test("a step goes on waiting, and has its usual time again afterwards", async () => {
    const { page, declare, advance, ended } = loadingFlow();
    await advance(5_000);
    page.items = [];
    await advance(1_900);
    declare("save");
    await advance(100);
    expect(ended()).toMatchObject({ ok: true, steps: [done("save")] });
  });

  test("a step fails soon after a load that does not bring its action", async () => {
    const { page, advance, ended } = loadingFlow();
    await advance(5_000);
    page.items = [];
    await advance(2_100);
    expect(ended()).toMatchObject({ error: { code: "STEP_FAILED" }, steps: [notRun("save")] });
  });

  test("a step waits no longer than `timeouts.run`, however often the load restarts", async () => {
    const { page, advance, ended } = loadingFlow({ timeouts: { run: 6_000 } });
    for (let second = 0; second < 6; second++) {
      expect(ended()).toBeUndefined();
      page.items = second % 2 ? [] : undefined;
      await advance(1_000);
    }
    expect(ended()).toMatchObject({ error: { code: "STEP_FAILED" }, steps: [notRun("save")] });
  });
});

test("a step whose action never comes fails at the deadline", async () => {
  const { start, advance } = withFlow(["save"]);
  const call = start();
  await advance(2_000);
  expect(await call).toEqual(
    stepFailed(1, refused("save", "ACTION_NOT_FOUND", 'There is no action "save".'), {
      steps: [notRun("save")],
    }),
  );
});

test.each([
  [
    "throws",
    { run: throwing("no") },
    failedAfterRun("b", "EXECUTION_FAILED", "The action threw: no."),
  ],
  [
    "is declined",
    { confirm: "always" },
    refused("b", "CONFIRMATION_DECLINED", "The person declined."),
  ],
  ["is denied", { kind: "write" }, refused("b", "PERMISSION_DENIED", "Denied: not for assistant.")],
])("a step that %s ends an approved flow", async (_, fields, receipt) => {
  const policy = ({ action, caller }) =>
    action.kind === "write" ? { deny: `not for ${caller}` } : "allow";
  const { executor, declare, start } = withFlow(["a", "b", "c"], { confirm: "always" }, { policy });
  executor.onConfirm((request) =>
    request.action.id === "job" ? request.approve() : request.decline(),
  );
  const runs = [declare("a"), declare("b", fields), declare("c")];
  expect(await start()).toEqual(
    stepFailed(2, receipt, { steps: [done("a"), { action: "b", ok: false, ran: receipt.ran }] }),
  );
  expect(runs.map(({ mock }) => mock.calls.length)).toEqual([1, Number(receipt.ran), 0]);
});

test.each([
  [{ args: throwing("no id") }, "no id"],
  [{ when: async () => false }, "it must answer synchronously"],
  [{ args: async () => ({}) }, "it must answer synchronously"],
])("a step that cannot be planned does not run (%#)", async (step, why) => {
  const { declare, start } = withFlow([{ action: "a", ...step }]);
  declare("a");
  expect(await start()).toEqual(
    failedAfterRun(
      "job",
      "STEP_FAILED",
      `Step 1 ("a") failed. Its \`when\` or \`args\` threw: ${why}.`,
      { steps: [notRun("a")] },
    ),
  );
});

test("a flow holds the queue, and outlasts the run time-out while a step's prompt is open", async () => {
  const { executor, declare, start, prompts, advance } = withFlow(["a", "b"]);
  const order = [];
  for (const id of ["a", "b", "other"])
    declare(id, { confirm: id === "b" && "always", run: () => void order.push(id) });
  const requests = prompts();
  const calls = Promise.all([start(), executor.call("other")]);
  await advance(60_000);
  requests[0].approve();
  expect(await calls).toEqual([
    succeeded("job", { steps: [done("a"), done("b")] }),
    succeeded("other"),
  ]);
  expect(order).toEqual(["a", "b", "other"]);
});

describe("a stop", () => {
  test.each([
    ["within a step's run", { run: never }, [{ action: "b", ok: false, ran: true }]],
    ["under a step's prompt", { confirm: "always" }, [notRun("b")]],
    ["while a step waits for its action", { available: () => false }, []],
  ])("%s ends the flow there", async (_, fields, last) => {
    const { declare, start, stop, prompts, advance } = withFlow(["a", "b", "c"]);
    const [, , third] = [declare("a"), declare("b", fields), declare("c")];
    prompts();
    const call = start();
    await settle();
    stop();
    await advance(5_000);
    expect(await call).toEqual(cancelledAfterRun("job", { steps: [done("a"), ...last] }));
    expect(third).not.toHaveBeenCalled();
  });

  test("as a step ends keeps the next from starting", async () => {
    const { executor, declare, start, stop } = withFlow(["a", "b"]);
    const [, second] = [declare("a"), declare("b")];
    executor.subscribe(({ call }) => call?.receipt && stop());
    expect(await start()).toEqual(cancelledAfterRun("job", { steps: [done("a")] }));
    expect(second).not.toHaveBeenCalled();
  });

  test("is not lost when the flow finishes in the same turn", async () => {
    const { start, stop } = withFlow([{ action: "a", when: () => (stop(), false) }]);
    expect(await start()).toEqual(cancelledAfterRun("job", { steps: [] }));
  });

  test("of the flow's own actor ends its call and its step", async () => {
    let flowActor;
    const inspect = ({ actorRef }) => actorRef.logic.id === "flow" && (flowActor = actorRef);
    const { declare, start } = withFlow(["a", "b"], {}, { inspect });
    const [, hang] = [declare("a"), declare("b", { run: never })];
    const call = start();
    await settle();
    flowActor.stop();
    expect(await call).toEqual(cancelledAfterRun("job", { steps: [done("a")] }));
    expect(hang.mock.calls[0][1].signal.aborted).toBe(true);
  });
});

test.each(["job", "other"])(
  "a flow that reaches itself through %s is refused before any step",
  async (next) => {
    const { declare, flow, start } = withFlow(["a", next]);
    const run = declare("a");
    flow("other", ["job"]);
    expect(await start()).toEqual(unavailable("job", CIRCLE));
    expect(run).not.toHaveBeenCalled();
  },
);

test("a circle of flows that are never mounted together is refused too", async () => {
  const { executor, declare, flow } = withFlow(["unused"]);
  const pages = { ping: ["swap", "pong"], pong: ["swap", "ping"] };
  let shown = "ping";
  let leave = flow(shown, pages[shown]);
  const swap = declare("swap", {
    run() {
      leave();
      shown = shown === "ping" ? "pong" : "ping";
      leave = flow(shown, pages[shown]);
    },
  });
  const inner = stepFailed(2, unavailable("ping", CIRCLE), {}, "pong");
  expect(await executor.call("ping")).toEqual(
    stepFailed(
      2,
      inner,
      { steps: [done("swap"), { action: "pong", ok: false, ran: true }] },
      "ping",
    ),
  );
  expect(swap).toHaveBeenCalledTimes(2);
});

test("a stop that comes while a step passes its first stages keeps it from running", async () => {
  const stop = new AbortController();
  function policy({ action }) {
    if (action.id === "a") stop.abort();
    return "allow";
  }
  const { executor, declare } = withFlow(["a"], {}, { policy });
  const run = declare("a");
  expect(await executor.call("job", {}, { signal: stop.signal })).toEqual(
    cancelledAfterRun("job", { steps: [notRun("a")] }),
  );
  expect(run).not.toHaveBeenCalled();
});

describe("result", () => {
  test("becomes the receipt's data, and the check reads it", async () => {
    const { declare, start } = withFlow(["create", { action: "send", when: false }], {
      params: z.object({ name: z.string() }),
      result: ({ name }, receipts) => ({ name, ids: receipts.map(({ data }) => data) }),
      expect: { desc: "Created", check: ({ data }) => data.ids[0] === 7 },
    });
    declare("create", { run: () => 7 });
    expect(await start({ name: "Ada" })).toEqual(
      succeeded("job", {
        expect: "Created",
        data: { name: "Ada", ids: [7] },
        steps: [done("create")],
      }),
    );
  });

  test("is masked and cut like any data", async () => {
    const { declare, start } = withFlow(["save"], {
      params: z.object({ pin: z.string() }),
      sensitive: ["pin"],
      dataLimit: 100,
      result: ({ pin }) => [pin, "x".repeat(500)],
    });
    declare("save");
    const receipt = await start({ pin: "hunter2-secret" });
    expect(JSON.stringify(receipt)).not.toContain("hunter2");
    expect(receipt.warnings).toEqual(["The data was cut to 100 characters."]);
  });

  test("is not asked after a failed step", async () => {
    const asked = [];
    const { declare, start } = withFlow(["save"], { result: () => asked.push("result") });
    declare("save", { run: throwing("No") });
    expect((await start()).error.code).toBe("STEP_FAILED");
    expect(asked).toEqual([]);
  });

  test.each([
    [throwing("No id"), "No id"],
    [never, "it must answer synchronously"],
  ])("fails the flow if it throws or returns a promise (%#)", async (result, cause) => {
    const { declare, start } = withFlow(["save"], { result });
    declare("save");
    const message = `Every step succeeded, but the flow's \`result\` threw: ${cause}.`;
    expect(await start()).toEqual(
      failedAfterRun("job", "STEP_FAILED", message, { steps: [done("save")] }),
    );
  });
});

describe("a step's timeout", () => {
  test("lengthens the wait for that step's action alone", async () => {
    const { declare, start, advance } = withFlow([{ action: "slow", timeout: 60_000 }, "missing"]);
    const call = start();
    await advance(45_000);
    declare("slow");
    await advance(2_100);
    expect((await call).steps).toEqual([done("slow"), notRun("missing")]);
  });

  test("can shorten the wait", async () => {
    const { start, advance } = withFlow([{ action: "missing", timeout: 200 }]);
    const call = start();
    await advance(200);
    expect((await call).steps).toEqual([notRun("missing")]);
  });

  test.each([
    [{ timeout: -1 }, "`timeout` must be"],
    [{ timeout: "5s" }, "`timeout` must be"],
    [{ timout: 5 }, 'Did you mean "timeout"?'],
  ])("%j is refused", (fields, problem) => {
    expect(() => withFlow([{ action: "save", ...fields }])).toThrow(problem);
  });
});
