import { createTestAgent } from "surehand/testing";
import * as z from "zod";
import { hostOf } from "../../src/core/host.ts";
import { pathOf } from "../../src/testing/statePath.ts";
import { never, settle } from "../support/executor.ts";
import { statesWithoutDeadline } from "./explore.ts";

/** These wait for other calls, whose own deadlines bound them. An outcome does only in a `many` call. */
export const WAITS_FOR_A_CALL = [
  "call.diff.awaitingOutcome",
  "call.queued",
  "call.run.eachRow",
  "call.run.stepping",
  "flow.step",
  "flow.stopping",
];

const hangsOnEdit = z.object({ n: z.number().default(0) }).refine(({ n }) => n === 0 || never());
const edit = { approve: { args: { n: 1 } } };

/** Everything that an app hands to the executor, each answering with a promise that never settles. */
const HANGS = [
  { action: { available: never } },
  { action: { params: z.object({}).refine(never) } },
  { policy: never },
  { policy: async () => "allow" },
  { action: { confirm: "always", summary: never }, answer: "ignore" },
  { action: { confirm: "always", params: hangsOnEdit }, answer: edit },
  { action: { confirm: "always" }, answer: "approve" },
  { action: { run: never } },
  { action: { run: never }, cancel: true },
  { action: { expect: { desc: "Done", check: never } } },
  { action: { outcome: never } },
  { action: { run: undefined, handoff: "Do it", expect: { desc: "Done", check: never } } },
  { action: { forRecords: true, many: true, run: never }, args: { records: ["1"] } },
  { action: { forRecords: true, many: true, outcome: never }, args: { records: ["1"] } },
  { action: { forRecords: "order" }, args: { record: "1" } },
  { step: { when: never } },
  { step: { args: never } },
  { step: { action: "missing" } },
];

const entered = new Set();
export const restedIn = new Set();

/** Runs a flow and a plain call behind it, noting where actors stand each time a turn has ended. */
async function observe({ action, args, step, policy, answer, cancel }) {
  const standing = new Map();
  const agent = createTestAgent({
    policy: (request) => (policy && request.action.id === "task" ? policy() : "allow"),
    onError: () => {},
    inspect({ type, actorRef, snapshot }) {
      if (type !== "@xstate.snapshot") return;
      standing.set(actorRef, `${snapshot.machine.id}.${pathOf(snapshot.value)}`);
      entered.add(standing.get(actorRef));
    },
    async act(work) {
      await work();
      await settle();
      for (const state of standing.values()) restedIn.add(state);
    },
  });
  const { executor } = agent;
  const stuckUi = { flush: (work) => work(), catchUp() {}, whenCommitted: () => () => {} };
  hostOf(executor).attachUi(stuckUi);
  executor.exposeState("state", never);
  executor.exposeRecords(() => [{ id: "1" }], { fields: never });
  executor.exposeResource({ type: "order", fields: never, get: never });
  executor.register({ id: "task", desc: "task", run() {}, ...action });
  executor.register({ id: "flow", desc: "flow", steps: [{ action: "task", args, ...step }] });
  if (answer) agent.answer(answer, answer);

  const stop = new AbortController();
  await agent.start("flow", {}, { signal: stop.signal });
  const behind = await agent.start("task", args);
  if (cancel) stop.abort();
  await behind.finish();
  return executor.calls().filter(({ receipt }) => !receipt);
}

/** Watches the real executor under each hang, and gives the calls that did not end. */
export async function observeHangs() {
  const unfinished = [];
  for (const hang of HANGS) unfinished.push(...(await observe(hang)));
  return unfinished;
}

/** A state is no wait only if the real executor was seen to enter it, and never to stay. */
export function endlessWaits(machine, graph) {
  return statesWithoutDeadline(graph)
    .map((state) => `${machine.id}.${state}`)
    .filter((state) => restedIn.has(state) || !entered.has(state));
}
