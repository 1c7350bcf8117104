import { Fragment, startTransition, StrictMode } from "react";
import { Crash, createRoot, flushSync, ignoringCrash } from "./browser.ts";
import { Tree } from "./Tree.tsx";
import { inTurn, setEntry, setPlace } from "./view.ts";

// React adds some hundred listeners to each new container.
const container = document.createElement("div");

const SCHEDULE = {
  flushed: (work) => ignoringCrash(() => flushSync(work)),
  plain: (work) => work(),
  transition: startTransition,
};

/** Mounts the app and changes it. Without React, a change takes effect at once. */
export function createPage(app) {
  const { executor, screen, setup } = app;
  function onError(error) {
    app.referee.insist((error.cause ?? error) instanceof Crash, "React caught:", error.message);
  }

  const root =
    setup.hasReact &&
    createRoot(container, {
      onCaughtError: onError,
      onUncaughtError: onError,
      onRecoverableError: onError,
    });
  const Mode = setup.isStrict ? StrictMode : Fragment;
  const unregister = new Map();
  const isOutside = (slot) => !root || setup.outside.includes(slot);

  function update(change, priority = "plain") {
    if (screen.setView) return SCHEDULE[priority](() => screen.setView(change));
    screen.committed(change(screen.view));
  }

  /** After a crash that nothing caught, this gives the app a new tree. */
  function render() {
    if (!root || screen.setView) return;
    SCHEDULE.flushed(() =>
      root.render(
        <Mode>
          <Tree app={app} screen={screen} />
        </Mode>,
      ),
    );
  }

  function withdraw(slot) {
    unregister.get(slot)?.();
    unregister.delete(slot);
  }

  function register(declared) {
    withdraw(declared.slot);
    const live = {
      declared,
      isLive: true,
      get view() {
        return screen.view;
      },
    };
    const undo = [executor.register(app.actionOf(live)), screen.show(declared.slot, live)];
    unregister.set(declared.slot, () => undo.forEach((it) => it()));
  }

  if (!root) {
    executor.exposeRecords(() => screen.view.records, {
      type: "task",
      fields: ({ version }) => ({ version }),
    });
    screen.show("records", {});
  }

  if (app.resource && isOutside("resource")) executor.exposeResource(app.resource);

  return {
    update,
    render,

    mount(declared, priority) {
      const { slot } = declared;
      if (isOutside(slot)) return register(declared);
      update(inTurn(setEntry("declared", slot, declared), setPlace(slot, "remounted")), priority);
    },

    /** Gives the change that puts a place into a state. Outside React, an action can only go. */
    disturbance(place, state) {
      if (typeof place === "number" && isOutside(place)) {
        if (state === "gone") withdraw(place);
        return inTurn();
      }
      const gate = state === "suspended" ? screen.createGate() : undefined;
      if (gate) app.held.push(gate.open);
      return setPlace(place, state, gate);
    },

    close: () => root && root.unmount(),
  };
}
