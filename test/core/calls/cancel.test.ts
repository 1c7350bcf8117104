import { describe, expect, test } from "vitest";
import * as z from "zod";
import { never, settle, setUp } from "../../support/executor.js";
import { cancelledAfterRun, cancelledBeforeRun, succeeded } from "../../support/receipts.js";

const before = cancelledBeforeRun("act");
const after = cancelledAfterRun("act");

const WAITS = [
  ["validate", { params: z.object({}).refine(never) }, undefined, before],
  ["policy", {}, never, before],
  ["confirm", { kind: "danger" }, undefined, before],
  ["run", { run: never }, undefined, after],
  ["awaitExpect", { expect: { desc: "Done", check: () => false } }, undefined, after],
];

describe.each([
  ["its signal", (controller) => controller.abort()],
  ["stopping its actor", (_, actor) => actor.stop()],
])("a call stopped by %s", (_, stop) => {
  test.each(WAITS)(
    "while it waits in %s ends once, and frees the queue",
    async (stage, fields, slowPolicy, receipt) => {
      const policy = ({ action }) => (action.id === "act" && slowPolicy ? slowPolicy() : "allow");
      const { executor, declare, prompts, states, errors } = setUp({ policy });
      const run = declare("act", fields);
      declare("next");
      const requests = prompts();
      const ends = [];
      executor.subscribe(({ call }) => call?.receipt && ends.push(call.receipt));
      const controller = new AbortController();
      const call = executor.call("act", {}, { signal: controller.signal });
      await settle();
      expect(states().at(-1)).toBe(stage);
      const next = executor.call("next");
      stop(controller, executor.calls()[0].actor);

      expect(await Promise.all([call, next])).toEqual([receipt, succeeded("next")]);
      expect(ends).toEqual([receipt, succeeded("next")]);
      expect(run.mock.calls.map(([, { signal }]) => signal.aborted)).toEqual(
        receipt.ran ? [true] : [],
      );
      expect(requests.map(({ signal }) => signal.aborted)).toEqual(
        stage === "confirm" ? [true] : [],
      );
      expect(errors).toEqual([]);
    },
  );

  test("in the queue never starts", async () => {
    const { executor, declare } = setUp();
    const run = declare("act");
    const controller = new AbortController();
    const calls = [
      executor.call("act"),
      executor.call("act", {}, { signal: controller.signal }),
      executor.call("act"),
    ];
    stop(controller, executor.calls()[1].actor);
    expect(await Promise.all(calls)).toEqual([
      succeeded("act"),
      cancelledBeforeRun({ id: "act" }),
      succeeded("act"),
    ]);
    expect(run).toHaveBeenCalledTimes(2);
  });

  test("after it ran says what changed", async () => {
    const { executor, declare } = setUp();
    let count = 0;
    executor.exposeState("count", () => count);
    declare("act", { run: () => (count++, never()) });
    const controller = new AbortController();
    const call = executor.call("act", {}, { signal: controller.signal });
    await settle();
    stop(controller, executor.calls()[0].actor);
    const changed = { observed: true, state: [{ key: "count", from: 0, to: 1 }] };
    expect(await call).toEqual(cancelledAfterRun("act", { changed }));
  });
});

test.each([
  ["queued", cancelledBeforeRun({ id: "act" })],
  ["lookup", before],
  ["validate", before],
  ["policy", before],
  ["confirm", before],
  ["run", after],
  ["awaitExpect", after],
  ["diff", after],
])("a stop from a subscriber that sees %s cancels the call", async (stage, receipt) => {
  const { executor, declare } = setUp();
  const run = declare("act", { confirm: stage === "confirm" && "always" });
  executor.onConfirm((request) => request.approve());
  const controller = new AbortController();
  executor.subscribe(({ call }) => call?.timeline.at(-1).state === stage && controller.abort());
  expect(await executor.call("act", {}, { signal: controller.signal })).toEqual(receipt);
  expect(run).toHaveBeenCalledTimes(Number(receipt.ran));
});

test("a signal that is already aborted runs nothing", async () => {
  const { executor, declare, states } = setUp();
  declare("act");
  expect(await executor.call("act", {}, { signal: AbortSignal.abort() })).toEqual(
    cancelledBeforeRun({ id: "act" }),
  );
  expect(states()).toEqual(["queued", "failed"]);
});

test("a stop straight after an approval runs nothing", async () => {
  const { executor, declare } = setUp();
  const run = declare("act", { kind: "danger" });
  const controller = new AbortController();
  executor.onConfirm((request) => (request.approve(), controller.abort()));
  expect(await executor.call("act", {}, { signal: controller.signal })).toEqual(before);
  expect(run).not.toHaveBeenCalled();
});
