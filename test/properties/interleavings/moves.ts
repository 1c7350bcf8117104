import { runTask } from "./browser.ts";
import { rowArgument, SLOTS } from "./scenario.ts";
import * as changes from "./view.ts";

export const pick = (list, recent) => list[list.length - 1 - (recent % list.length)];

/** What callers, the person and the page can do. Each delivery of a call goes into `deliveries`. */
export function movesOf(app, deliveries) {
  const { executor, referee, sent, page } = app;

  function deliver(call, args, isConflict) {
    const { action, callId, caller, controller } = call;
    const delivery = { callId, isConflict };
    deliveries.push(delivery);
    void executor
      .call(action, args, { callId, caller, signal: controller.signal })
      .then((receipt) => (delivery.receipt = receipt));
    return delivery;
  }

  function withCall(recent, work) {
    if (sent.size > 0) work(pick([...sent.values()], recent));
  }

  function disturb({ place, state, priority }) {
    page.update(page.disturbance(place, state), priority);
    if (place === "provider") page.render();
  }

  return {
    call({ slot, record, amount, caller, behaviours }) {
      const callId = `t${sent.size + 1}`;
      const args = { ticket: callId, amount, ...rowArgument(SLOTS[slot].id, record) };
      const controller = new AbortController();
      sent.set(callId, { action: SLOTS[slot].id, callId, args, caller, behaviours, controller });
      referee.callOf(callId).stopped = app.isDisposed;
      return deliver(sent.get(callId), args, false);
    },
    repeat: ({ recent }) => withCall(recent, (call) => deliver(call, call.args, false)),
    reuseId: ({ recent }) =>
      withCall(recent, (call) => deliver(call, { ...call.args, amount: 7 }, true)),
    stop: ({ recent }) => withCall(recent, ({ callId }) => app.stop(callId)),
    approve({ recent, edit, remember }) {
      const request = pick(app.requests, recent);
      if (request) app.approve(request, { edit, remember });
    },
    decline({ recent }) {
      const request = pick(app.requests, recent);
      if (!request) return;
      referee.callOf(request.callId).declined = true;
      request.decline();
    },
    release({ recent }) {
      const open = pick(app.held, recent);
      app.held = app.held.filter((other) => other !== open);
      open?.();
    },
    wait: ({ ms }) => app.clock.increment(ms),
    runTask,
    notify: () => executor.notify(),
    mount: ({ slot, declaration, priority }) => app.mount(slot, declaration, priority),
    unmount: ({ slot, priority }) => disturb({ place: slot, state: "gone", priority }),
    disturb,
    showAll({ priority }) {
      page.update(changes.showAll, priority);
      page.render();
    },
    toggleAvailable: ({ slot, priority }) => page.update(changes.toggleAvailable(slot), priority),
    togglePrompt: ({ priority }) => app.togglePrompt(priority),
    changePrice: ({ priority }) => page.update(changes.changePrice, priority),
    changeType: ({ priority }) => page.update(changes.changeType, priority),
    editRecord: ({ priority }) => page.update(changes.editRecord, priority),
    dispose() {
      app.isDisposed = true;
      referee.stopped();
      executor.dispose();
    },
  };
}
