import { createExecutor } from "surehand";
import { Crash } from "../browser.ts";
import { createClock } from "../clock.ts";
import { createPage } from "../page.tsx";
import { createScreen } from "../screen.ts";
import { paced } from "../stage.ts";
import { createActions } from "./actions.ts";
import { createLedger } from "./ledger.ts";
import { createReferee } from "./referee.ts";
import { createResource } from "./resource.ts";
import { ROWS, SLOTS, TIMEOUTS } from "./scenario.ts";

// A version names its row, so one that is shown for another row stands out.
const FIRST_ROWS = ROWS.map((id) => ({ id, version: `${id} first` }));
const SHOWN_ROWS = FIRST_ROWS.slice(0, 2);

/** An app whose rows are on a server. A policy is given no `callId`, so each call's is its `caller`. */
export function createApp({ declarations, setup, gets }) {
  let moment = 0;
  const tick = () => ++moment;
  const clock = createClock();
  const screen = createScreen();
  const server = createLedger(tick, FIRST_ROWS);
  const shown = createLedger(tick, SHOWN_ROWS);
  const truth = setup.hasResource ? server : shown;
  const isPolicyOnProvider = setup.hasReact && setup.isPolicyOnProvider;
  const hasPolicy = () => !isPolicyOnProvider || screen.hasProvider;
  const referee = createReferee({ tick, now: clock.now, truth, shown, setup, hasPolicy });
  const executor = createExecutor({
    clock,
    ...(!isPolicyOnProvider && { policy }),
    timeouts: TIMEOUTS,
    limits: { history: 1_000 },
    onError: (error) => referee.insist(isExpected(error), "onError received:", error.message),
  });
  const app = {
    setup,
    clock,
    screen,
    referee,
    executor,
    providerPolicy: isPolicyOnProvider ? policy : undefined,
    server,
    truth,
    slots: SLOTS.map((fixed, slot) => ({ ...fixed, ...declarations[slot], slot })),
    /** By `callId`, what the referee knows of each call that was sent. */
    sent: referee.calls,
    held: [],
    requests: [],
    paced: (pace, work) => paced(app, pace, work),
    show,
    stop,
    approve,
  };

  /** No receipt can tell of a `get` that only the undo of a late success needed. */
  function isExpected(error) {
    const isLate = [...referee.calls.values()].some(
      ({ hinderedAt, jobs, receipt, worker }) =>
        hinderedAt && worker.undo && jobs.size > 0 && !receipt?.ok,
    );
    return error instanceof Crash || (isLate && error.message.startsWith("`get` of the resource"));
  }

  function policy({ action, caller, implicit }) {
    if (implicit) return "allow";
    const call = referee.calls.get(caller);
    const { verdict, policyPace } = call.behaviourFor(action.record);
    return app.paced(policyPace, () => {
      call.verdicts.set(action.record, verdict);
      return verdict === "deny" ? { deny: "Not this" } : verdict;
    });
  }

  /** Changes the page's copy of a row. `undefined` removes it. */
  function show(id, version, priority) {
    if (!SHOWN_ROWS.some((row) => row.id === id)) return;
    const own = version === undefined ? [] : [{ id, version }];
    app.page.update((view) => {
      const records = [...view.records.filter((row) => row.id !== id), ...own];
      return { ...view, records: records.toSorted((a, b) => a.id.localeCompare(b.id)) };
    }, priority);
  }

  function stop(callId) {
    referee.stopped(callId);
    referee.calls.get(callId).controller.abort();
  }

  function approve(request) {
    referee.approved(request);
    request.approve();
  }

  screen.view = { ...screen.view, records: SHOWN_ROWS };
  screen.onCommit = () => {
    const { records } = screen.view;
    for (const id of ROWS) shown.write(id, records.find((row) => row.id === id)?.version);
  };
  executor.onConfirm((request) => {
    referee.prompted(request);
    app.requests.push(request);
    const { approvePace } = referee.calls.get(request.caller).behaviourFor();
    if (approvePace) void app.paced(approvePace, () => approve(request));
  });
  if (setup.hasResource) app.resource = createResource(app, gets);
  app.actionOf = createActions(app);
  app.page = createPage(app);
  for (const declared of app.slots) app.page.mount(declared);
  app.page.render();
  return app;
}
