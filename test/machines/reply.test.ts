import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { replyMachine } from "../../machines/reply.ts";

const MINUTE = 60_000;

function start(stallMs = 4 * MINUTE) {
  const clock = new SimulatedClock();
  const actor = createActor(replyMachine, { clock, input: { stallMs, maxRetries: 2 } }).start();
  function pingFor(minutes) {
    for (let minute = 0; minute < minutes; minute++) {
      actor.send({ type: "model.pinged" });
      clock.increment(MINUTE);
    }
    return actor.getSnapshot().status === "done" ? actor.getSnapshot().value : "asking";
  }
  return { actor, pingFor };
}

test("a model may think for half an hour before each piece of its reply", () => {
  const { actor, pingFor } = start();
  expect(pingFor(29)).toBe("asking");
  actor.send({ type: "model.wrote" });
  expect([pingFor(29), pingFor(1)]).toEqual(["asking", "endless"]);
});

test("pings never end a reply sooner than silence would", () => {
  const { pingFor } = start(45 * MINUTE);
  expect([pingFor(44), pingFor(1)]).toEqual(["asking", "endless"]);
});
