import { render } from "@testing-library/react";
import { Fragment, StrictMode } from "react";
import { createExecutor } from "surehand";
import { AgentProvider } from "surehand/react";
import { afterEach, beforeEach, describe, expect, vi } from "vitest";
import { SimulatedClock, waitFor } from "xstate";

/**
 * Declares `suite` with and without StrictMode. A warning from React fails the test. The clock stands
 * still unless a test moves it, so a call that waits for a timer never ends.
 */
export function inBothModes(suite) {
  describe.each([
    ["without StrictMode", Fragment],
    ["in StrictMode", StrictMode],
  ])("%s", (_, Mode) => {
    beforeEach(() => {
      vi.spyOn(console, "error");
      // Under Vitest, React 18 leaves the last click here, which would make every update urgent.
      globalThis.event = undefined;
    });
    afterEach(() => expect(console.error).not.toHaveBeenCalled());
    suite((ui, options) => mount(Mode, ui, options), Mode);
  });
}

function mount(Mode, ui, { policy, ...options } = {}) {
  const clock = new SimulatedClock();
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const executor = createExecutor({ clock, onError, ...options });
  const tree = (children, props) => (
    <Mode>
      <AgentProvider executor={executor} policy={policy} {...props}>
        {children}
      </AgentProvider>
    </Mode>
  );
  const { container, rerender, unmount } = render(tree(ui));
  return {
    executor,
    clock,
    errors,
    container,
    unmount,
    rerender: (children, props) => rerender(tree(children, props)),
    ids: () => executor.describe().actions.map(({ id }) => id),
    /** Resolves when the newest call is in `state`. */
    reach: (state) => waitFor(executor.calls().at(-1).actor, (call) => call.matches(state)),
  };
}

export const WATCHING = { awaitExpect: "watching" };

/** Lets the pending promise callbacks run. */
export const nextTurn = () => new Promise((resolve) => setImmediate(resolve));

export function deferred() {
  let resolve;
  const promise = new Promise((given) => (resolve = given));
  return { promise, resolve };
}

export const recordChanges = (changes) => ({
  added: [],
  removed: [],
  updated: [],
  reordered: false,
  ...changes,
});

export const refusal = (action, code, text = "") => ({
  ok: false,
  action,
  error: { code, message: expect.stringContaining(text) },
  ran: false,
});
