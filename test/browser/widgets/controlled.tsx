import { render } from "@testing-library/react";
import { useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider, useElementTool } from "surehand/react";
import { expect } from "vitest";

export const FRUITS = ["Apple", "Pear", "Plum"];

/**
 * Mounts one widget, whose value the app holds, as the action "it". The widget gets `tool` (the ref),
 * `value` and `set`. The app refuses a value for which `accepts` is false.
 */
export function mountWidget(
  Widget,
  { initial, accepts = (..._values) => true, around = (ui) => ui, policies = {}, ...declared },
) {
  const executor = createExecutor({ policy: policies.executor });
  const app = { value: initial, changes: [] };
  const note = (value) => void (app.value = value);
  function App() {
    const [value, setValue] = useState(initial);
    const tool = useElementTool({ id: "it", desc: "it", kind: "read", ...declared });
    function set(next) {
      app.changes.push(next);
      if (!accepts(next)) return;
      note(next);
      setValue(next);
    }
    return <Widget tool={tool} value={value} set={set} />;
  }
  render(
    <AgentProvider executor={executor} policy={policies.provider}>
      {around(<App />)}
    </AgentProvider>,
  );

  const call = (args, options) => executor.call("it", args, options);
  return {
    app,
    executor,
    call,
    /** Expects a success that leaves `value` in the app, and gives the receipt's data. */
    expectValue: async (args, value) => {
      const { error, data, warnings } = await call(args);
      expect({ error, warnings, value: app.value, open: openPopups() }).toEqual({
        value,
        open: [],
      });
      return data;
    },
    /** Expects a failure that leaves the app's value as it was. */
    expectFailure: async (args, message, code = "EXECUTION_FAILED") => {
      const { value } = app;
      const { error } = await call(args);
      expect({ error, value: app.value, open: openPopups() }).toEqual({
        error: { code, message: expect.stringContaining(message) },
        value,
        open: [],
      });
    },
  };
}

export const openPopups = () =>
  [...document.querySelectorAll('[aria-expanded="true"]')].map((it) => it.outerHTML);
