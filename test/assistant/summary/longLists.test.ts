import { createExecutor } from "surehand";
import { expect, test } from "vitest";
import { SimulatedClock } from "xstate";
import { createCallNotes } from "../../../src/assistant/callNotes.ts";
import { summarize } from "../../../src/assistant/summary/summarize.ts";

// Without the panel, which would render once for each row.
test("rows past the first 500 are counted, and a second try makes good more rows than are listed", async () => {
  const executor = createExecutor({ clock: new SimulatedClock() });
  const parcels = Array.from({ length: 570 }, (_, id) => ({ id, status: "paid" }));
  let refusals = 60;
  executor.exposeRecords(() => parcels, { fields: ({ status }) => ({ status }) });
  executor.onConfirm((request) => request.approve());
  executor.register({
    id: "ship",
    desc: "Ship parcels.",
    forRecords: true,
    many: true,
    sets: () => ({ status: "shipped" }),
    run({ record }) {
      if (refusals-- > 0) throw new Error("Busy");
      parcels[record].status = "shipped";
    },
  });
  const notes = createCallNotes(executor);
  notes.watch();
  const turn = [{ id: "m", role: "assistant", parts: [] }];

  async function ship(count) {
    const input = { where: [{ field: "status", op: "eq", value: "paid" }], count };
    const callId = `ship-${count}`;
    notes.expect(callId, callId);
    const output = await executor.call("ship", input, { callId, caller: "assistant" });
    const part = { type: "dynamic-tool", toolName: "ship", toolCallId: callId, input, output };
    turn[0].parts.push({ type: "step-start" }, { ...part, state: "output-available" });
    const { changes, unlisted, failed } = summarize(turn, notes.on(turn));
    return [changes.length, unlisted, failed.map(({ rows }) => rows.count)];
  }

  expect(await ship(570)).toEqual([500, 10, [60]]);
  expect(JSON.stringify(notes.on(turn).get("ship-570").kept).length).toBeLessThan(4_000);
  expect(await ship(60)).toEqual([560, 10, []]);
});
