import { useEffect, useState } from "react";
import { useFormTool } from "surehand/react";
import { expect, test } from "vitest";
import { mountLive } from "./mountLive.tsx";

// An edit may start a timer that has nothing to do with the value, such as that of an autosave.

const NAMES = "abcdefghij".split("");
const VALUES = Object.fromEntries(NAMES.map((name) => [name, name.toUpperCase()]));

function Form({ inputOf, onSubmit }) {
  const ref = useFormTool({ id: "edit", desc: "Edit." });
  const [values, setValues] = useState({});
  function submit(event) {
    event.preventDefault();
    onSubmit(values);
  }
  return (
    <form ref={ref} onSubmit={submit}>
      {NAMES.map((name) => {
        const set = (value) => setValues((all) => ({ ...all, [name]: value }));
        return <input key={name} name={name} {...inputOf(values[name] ?? "", set)} />;
      })}
      <button>Save</button>
      <Autosave values={values} delay={inputOf.autosave} />
    </form>
  );
}

function Autosave({ values, delay }) {
  useEffect(() => {
    const timer = delay && setInterval(() => {}, delay);
    return () => clearInterval(timer);
  }, [values, delay]);
  return null;
}

async function expectSent(inputOf, run) {
  const sent = [];
  const executor = mountLive(<Form inputOf={inputOf} onSubmit={(it) => sent.push(it)} />, {
    timeouts: { run, expect: 200 },
  });
  expect((await executor.call("edit", VALUES)).error).toBeUndefined();
  expect(sent).toEqual([VALUES]);
}

test("an input whose value the form itself holds waits for no timer", async () => {
  const inputOf = (value, set) => ({ value, onChange: ({ target }) => set(target.value) });
  await expectSent(Object.assign(inputOf, { autosave: 5_000 }), 5_000);
});

test("the debounces of many fields do not use up the call's time", async () => {
  const inputOf = (_, set) => ({
    onChange: ({ target }) => setTimeout(() => set(target.value), 600),
  });
  await expectSent(inputOf, 6_000);
});
