import { createExecutor } from "surehand";
import { createClock } from "../clock.ts";
import { paced } from "../stage.ts";
import { createActions } from "./actions.ts";
import { createPage, DEALS } from "./page.tsx";
import { createReferee } from "./referee.ts";
import { SLOTS, TIMEOUTS } from "./scenario.ts";
import { createSight } from "./sight.ts";
import { createStore } from "./store.ts";

/** An app whose rows have two exposed fields and a hidden one, and which other people edit too. */
export function createApp({ declarations, setup, gets }, alter) {
  let moment = 0;
  let getCount = 0;
  const tick = () => ++moment;
  const clock = createClock();
  const store = createStore(tick, setup.mutates && !setup.hasReact && setup.home === "page");
  const sight = createSight({ tick, now: clock.now, setup });
  const referee = createReferee({ tick, now: clock.now, store, sight, setup });
  const executor = createExecutor({
    clock,
    timeouts: TIMEOUTS,
    onError: (error) => referee.insist(false, "onError received:", error.message),
  });
  const app = {
    setup,
    clock,
    store,
    sight,
    referee,
    executor,
    slots: SLOTS.map((fixed, slot) => ({
      ...fixed,
      ...declarations[slot],
      // Only `creates` tells the executor which row of a server is the new one.
      ...(fixed.does === "create" && setup.home !== "page" && { check: "declared" }),
    })),
    sent: referee.calls,
    held: [],
    requests: [],
    paced: (pace, work) => paced(app, pace, work),
  };

  async function get(ids, { signal }) {
    const { readPace, answerPace } = gets[getCount++ % gets.length];
    const request = { ids, sentAt: tick() };
    const items = await app.paced(readPace, () => {
      request.readAt = tick();
      return structuredClone(ids.flatMap((id) => store.items.get(id) ?? []));
    });
    await app.paced(answerPace, () => signal.aborted || sight.answered(request));
    return items;
  }

  /** The only filter that a scenario sends leaves one stage out. */
  async function find({ where: [condition], offset, limit }) {
    const items = [...store.items.values()].filter(({ stage }) => stage !== condition?.value);
    return { items: structuredClone(items.slice(offset, offset + limit)), total: items.length };
  }

  executor.onConfirm((request) => {
    app.requests.push(request);
    const { approvePace } = referee.calls.get(request.caller).behaviours[0];
    if (!approvePace) return;
    void app.paced(approvePace, () => {
      referee.approved(request);
      request.approve();
    });
  });
  if (setup.home !== "page") executor.exposeResource({ ...DEALS, get, find });
  app.page = createPage(app, createActions(app).map(alter));
  store.onWrite = (write) => {
    referee.wrote(write);
    if (setup.home === "page" || (setup.home !== "server" && !app.isQuiet))
      app.page.refresh(write.at);
  };
  return app;
}
