import { useState } from "react";
import { useFormTool } from "surehand/react";
import { expect } from "vitest";
import { mountLive } from "./mountLive.tsx";

/** Mounts the widget in a form. The values of a call go to the form's params in their order. */
export function mountForm(Widget, initial, { accepts = (_value) => true, ...formProps } = {}) {
  const app = { value: initial, changes: [], sent: [] };
  const note = (value) => void (app.value = value);
  function Form() {
    const form = useFormTool({ id: "form", desc: "form" });
    const [value, setValue] = useState(initial);
    function set(next) {
      app.changes.push(next);
      if (accepts(next)) [note, setValue].forEach((it) => it(next));
    }
    const onSubmit = (event) => [event.preventDefault(), app.sent.push(value)];
    return (
      <form ref={form} onSubmit={onSubmit} {...formProps}>
        <Widget tool={undefined} value={value} set={set} />
        <button>Save</button>
      </form>
    );
  }
  const executor = mountLive(<Form />, { timeouts: { expect: 100 } });
  const names = () => Object.keys(executor.describe().actions[0].inputSchema.properties);

  async function call(values) {
    await expect.poll(names).not.toEqual([]);
    app.sent = [];
    const given = values.flatMap((it, at) => (it === undefined ? [] : [[names()[at], it]]));
    return executor.call("form", Object.fromEntries(given));
  }
  return {
    app,
    executor,
    names,
    call,
    expectSent: async (values, sent) => {
      const { error } = await call(values);
      expect({ error, sent: app.sent }).toEqual({ sent: [sent] });
    },
    expectUnsent: async (values, message) => {
      const { value } = app;
      const { error } = await call(values);
      expect([error?.message, app.sent, app.value]).toEqual([
        expect.stringContaining(message),
        [],
        value,
      ]);
    },
  };
}
