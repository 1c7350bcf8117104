import { expect, test } from "vitest";
import { createActor, SimulatedClock } from "xstate";
import { LOST } from "../../machines/refusal.ts";
import { MAX_TRIES, requestsMachine } from "../../machines/requests.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { brokenRules, explore, statesWithoutDeadline } from "./explore.ts";

const input = { timeouts: DEFAULT_TIMEOUTS };
const accepted = { type: "request.ended", refusal: undefined, tries: 0, isAccepted: true };
const refused = (status, tries = 1) => ({
  type: "request.ended",
  refusal: { detail: "Because", status },
  tries,
  isAccepted: false,
});

const graphFor = (hasForm) =>
  explore(requestsMachine, {
    input: { ...input, hasForm },
    events: [
      { type: "request.pending" },
      { type: "page.tookBack" },
      { type: "form.rejected" },
      { type: "form.settled" },
      ...[undefined, "pending", "done"].map((reload) => ({ ...accepted, reload })),
      ...[LOST, 401, 422].flatMap((status) => [refused(status), refused(status, MAX_TRIES)]),
    ],
    distinguish: ({ context: { refusal, tries, reload } }) => [refusal, tries, reload],
    memory: { isPending: true },
    witness: (before, { event: { type, refusal } }) =>
      type.startsWith("request.") ? { isPending: type === "request.pending", refusal } : before,
  });
const graphs = [false, true].map(graphFor);

test("every state is entered, and every transition is taken", () => {
  const [plain, withForm] = graphs.map((graph) => graph.uncovered());
  expect(plain.filter((it) => withForm.includes(it))).toEqual([]);
});

test("only the wait for the server leaves its deadline to the call", () => {
  for (const graph of graphs) expect(statesWithoutDeadline(graph)).toEqual(["pending"]);
});

test("every rule holds on every path", () => {
  const rules = {
    "no answer is given while a request is pending": ({ snapshot, memory }) =>
      !snapshot.output || !memory.isPending,
    "the answer is the last one that was heard": ({ snapshot: { output }, memory }) =>
      !output || output.refusal?.status === memory.refusal?.status,
    "news of a request is never dropped": ({ state, moves }) =>
      ["pending", "answered"].includes(state) ||
      (moves.some(({ event }) => event.type === "request.pending") &&
        moves.some(({ event }) => event.refusal)),
  };
  for (const graph of graphs) expect(brokenRules(graph, rules)).toEqual({});
});

test.each([
  ["an accepted request", accepted, 50],
  ["an accepted request whose refetch hangs", { ...accepted, reload: "pending" }, 2_050],
  ["a request with invalid values", refused(422), 50],
  ["a first refusal", refused(401), 2_050],
  ["a third lost reply", refused(LOST, 3), 6_050],
  ["the last try", refused(500, MAX_TRIES), 50],
])("%s is the answer unless the app sends another in time", (_, event, wait) => {
  const clock = new SimulatedClock();
  const actor = createActor(requestsMachine, { input, clock }).start();
  actor.send(event);
  while (actor.getSnapshot().status === "active" && clock.now() < 30_000) clock.increment(50);
  expect(clock.now()).toBe(wait);
});
