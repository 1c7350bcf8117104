import { createExecutor } from "surehand";
import { createActions } from "./actions.ts";
import { Crash } from "./browser.ts";
import { createClock } from "./clock.ts";
import { createPage } from "./page.tsx";
import { createReferee } from "./referee.ts";
import { DENIED, SLOTS, TIMEOUTS } from "./scenario.ts";
import { createScreen } from "./screen.ts";
import { paced } from "./stage.ts";
import { togglePrompt } from "./view.ts";

/**
 * An app, with its policy and its person, that behaves as the scenario says. Policy and `check` are
 * not given a `callId`, so every call repeats its own in the argument `ticket`.
 */
export function createApp({ declarations, setup }) {
  const clock = createClock();
  const screen = createScreen();
  const referee = createReferee(clock.now, screen);
  const isPolicyOnProvider = setup.hasReact && setup.isPolicyOnProvider;
  const executor = createExecutor({
    clock,
    ...(!isPolicyOnProvider && { policy }),
    timeouts: TIMEOUTS,
    limits: { queue: setup.queue, history: 1_000 },
    onError(error) {
      const isExpected = error instanceof Crash || error.message.includes("the policy must answer");
      referee.insist(isExpected, "onError received:", error.message);
    },
  });
  const app = {
    setup,
    clock,
    screen,
    referee,
    executor,
    providerPolicy: isPolicyOnProvider ? policy : undefined,
    /** By root `callId`: the call's `behaviours` and `controller`. */
    sent: new Map(),
    /** Each function lets a waiting callback answer, or a suspended component render. */
    held: [],
    requests: [],
    behaviourOf,
    paced: (pace, work) => paced(app, pace, work),
    approve,
    mount,
    stop,
    showPrompt,
    togglePrompt: setup.hasReact && setup.promptsByHook ? toggleHook : toggleHandler,
  };
  let removeHandler;

  function behaviourOf(ticket) {
    const [root, ...path] = ticket.split("/");
    const { behaviours } = app.sent.get(root);
    return behaviours[Number(path.at(-1) ?? 0) % behaviours.length];
  }

  function policy({ args: { ticket, amount }, caller, implicit }) {
    if (implicit) return "allow";
    const call = referee.callOf(ticket);
    const { verdicts, policyPace, policyStops } = behaviourOf(ticket);
    const verdict = amount === DENIED ? "deny" : verdicts[call.prompt ? 1 : 0];
    const hasDeparted = isPolicyOnProvider && !screen.hasProvider;
    call.policy = undefined;
    if (policyStops) stop(ticket);
    return app.paced(policyPace, () => {
      call.policy = { verdict, amount, caller, hasDeparted };
      if (verdict === "throw") throw new Error("No session");
      return verdict === "deny" ? { deny: "Not this" } : verdict;
    });
  }

  function stop(ticket) {
    const [rootId] = ticket.split("/");
    referee.stopped(rootId);
    app.sent.get(rootId).controller.abort();
  }

  function mount(slot, declaration, priority) {
    app.page.mount({ ...SLOTS[slot], ...declaration, slot }, priority);
  }

  function approve(request, { edit, remember } = {}) {
    referee.approved(request, edit ?? request.args.amount, remember);
    request.approve({ remember, ...(edit && { args: { ...request.args, amount: edit } }) });
  }

  function showPrompt(request) {
    const { callId, summary, record } = request;
    referee.prompted(callId, { summary, version: record?.fields.version });
    app.requests.push(request);
    const { approvePace, edit } = behaviourOf(callId);
    if (approvePace) void app.paced(approvePace, () => approve(request, { edit }));
  }

  function toggleHandler() {
    removeHandler = removeHandler ? void removeHandler() : executor.onConfirm(showPrompt);
  }

  function toggleHook(priority) {
    app.page.update(togglePrompt, priority);
  }

  app.actionOf = createActions(app);
  app.page = createPage(app);
  declarations.forEach((declaration, slot) => mount(slot, declaration));
  app.page.render();
  if (app.togglePrompt === toggleHandler) toggleHandler();
  return app;
}
