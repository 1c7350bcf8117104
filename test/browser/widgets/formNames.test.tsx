import * as headless from "@headlessui/react";
import * as mui from "@mui/material";
import * as antd from "antd";
import { Select } from "radix-ui";
import { createRef, useId, useImperativeHandle, useState } from "react";
import { flushSync } from "react-dom";
import { useElementTool, useFormTool } from "surehand/react";
import { describe, expect, test } from "vitest";
import { listed } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";

const KINDS = ["Work", "Home"];

// Each select gives `onChange` the index of the chosen option, as text.

function RadixSelect({ texts = KINDS, onChange, ...props }) {
  return (
    <Select.Root defaultValue="0" onValueChange={onChange}>
      <Select.Trigger {...props}>
        <Select.Value />
      </Select.Trigger>
      <Select.Portal>
        <Select.Content>
          <Select.Viewport>
            {texts.map((text, index) => (
              <Select.Item key={index} value={`${index}`}>
                <Select.ItemText>{text}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Viewport>
        </Select.Content>
      </Select.Portal>
    </Select.Root>
  );
}

const MuiSelect = ({ texts = KINDS, onChange, ...props }) => (
  <mui.Select defaultValue="0" onChange={({ target }) => onChange(target.value)} {...props}>
    {texts.map((text, index) => (
      <mui.MenuItem key={index} value={`${index}`}>
        {text}
      </mui.MenuItem>
    ))}
  </mui.Select>
);

// Under test, Ant Design gives every select the same id in place of this one.
const AntSelect = ({ texts = KINDS, ...props }) => (
  <antd.Select
    id={useId()}
    defaultValue="0"
    options={texts.map((label, index) => ({ label, value: `${index}` }))}
    {...props}
  />
);

const HeadlessSelect = ({ texts = KINDS, onChange }) => (
  <headless.Listbox defaultValue="0" onChange={onChange}>
    <headless.ListboxButton>{({ value }) => texts[value]}</headless.ListboxButton>
    <headless.ListboxOptions>
      {texts.map((text, index) => (
        <headless.ListboxOption key={index} value={`${index}`}>
          {text}
        </headless.ListboxOption>
      ))}
    </headless.ListboxOptions>
  </headless.Listbox>
);

const SELECTS = [
  ["Radix", RadixSelect],
  ["MUI", MuiSelect],
  ["Ant Design", AntSelect],
  ["Headless UI", HeadlessSelect],
];

/** `show` replaces the form's fields, and with a second argument its tool's options. */
function mountForm(fields, options) {
  const setShown = createRef();
  function Form() {
    const [[children, tool], set] = useState([fields, options]);
    useImperativeHandle(setShown, () => set);
    const form = useFormTool({ id: "form", desc: "Fill in.", submit: false, ...tool });
    const select = useElementTool({ id: "select", desc: "Choose.", action: "select" });
    return (
      <form ref={form}>
        <div ref={select}>{children}</div>
      </form>
    );
  }
  const executor = mountLive(<Form />, { timeouts: { expect: 200 } });
  return {
    executor,
    show: (next, tool = options) => flushSync(() => setShown.current([next, tool])),
    names: () => Object.keys(listed(executor, "form").inputSchema.properties),
    call: (args) => executor.call("form", args),
  };
}

describe.each(SELECTS)("a select of %s", (_, Kind) => {
  test("with no label keeps its name, whatever it shows and whatever happens to its neighbours", async () => {
    const changes = [];
    const select = (key) => (
      <div key={key}>
        <Kind onChange={(value) => changes.push(key + value)} />
      </div>
    );
    const { call, names, show } = mountForm(["a", "b"].map(select));
    expect(names()).toEqual(["field", "field_2"]);
    expect((await call({ Work: "Home" })).error.code).toBe("INVALID_PARAMS");
    await call({ field: "Home" });
    await call({ field: "Home" });
    expect(changes).toEqual(["a1"]);

    show(["c", "b", "a"].map(select));
    expect(names()).toEqual(["field_3", "field_2", "field"]);
    show(["d", "b"].map(select));
    expect(names()).toEqual(["field_4", "field_2"]);
    expect((await call({ field: "Home" })).error.code).toBe("INVALID_PARAMS");
    expect(changes).toEqual(["a1"]);
  });

  test("takes a number for one of two options with the same text", async () => {
    const changes = [];
    const texts = ["Home", "Work", "Other", "Work"];
    const { call, executor } = mountForm(
      <Kind texts={texts} onChange={(it) => changes.push(it)} />,
    );
    expect((await call({ field: "Work" })).error.message).toMatch(/"Work \(1\)".*"Work \(2\)"/);
    expect((await call({ field: "Work (1)" })).error).toBeUndefined();
    expect((await executor.call("select", { value: "Work (2)" })).error).toBeUndefined();
    expect(changes).toEqual(["1", "3"]);
  });
});

test("a native select takes the value of one of two options with the same text", async () => {
  const { call } = mountForm(
    <select name="kind" defaultValue="c">
      <option value="a">Work</option>
      <option value="b">Work</option>
      <option value="c">Home</option>
    </select>,
  );
  expect((await call({ kind: "Work" })).error.message).toContain('expected one of ["a","b","c"]');
  await call({ kind: "b" });
  expect(document.querySelector("select").value).toBe("b");
});

test("a label loses the value that it includes", () => {
  const { names } = mountForm(
    <>
      <label htmlFor="kind">
        Kind <RadixSelect id="kind" />
      </label>
      <RadixSelect aria-label="Place: Work" />
      <span id="size">Size</span>
      <MuiSelect id="own" labelId="size" />
      <input type="range" aria-label="Volume: 50" />
      <button type="button" role="switch" aria-checked="false">
        Off
      </button>
    </>,
  );
  expect(names()).toEqual(["Kind", "Place", "Size", "Volume", "field"]);
});

test("a repeated label leads to no other control when the first has gone", async () => {
  const input = (key) => <input key={key} aria-label="Phone" />;
  const { call, names, show } = mountForm(["a", "b"].map(input));
  show(["b"].map(input));
  expect(names()).toEqual(["Phone_2"]);
  expect((await call({ Phone: "1" })).error.code).toBe("INVALID_PARAMS");
  show(["a", "b"].map(input));
  expect(names()).toEqual(["Phone", "Phone_2"]);
});

test("an element that is reused for another control gets that control's name", () => {
  const { names, show } = mountForm(<input aria-label="Company" />);
  show(<input aria-label="Surname" />);
  expect(names()).toEqual(["Surname"]);
  show(<input key="new" aria-label="Company" />);
  expect(names()).toEqual(["Company"]);
});

describe("`names`", () => {
  const fields = (city) => (
    <>
      <input aria-label={city} />
      <p data-field="kind">
        <RadixSelect />
      </p>
      <input name="user[mail]" />
    </>
  );
  const tool = (city) => ({ names: { city, kind: "[data-field=kind]", mail: "user[mail]" } });

  test("gives the same params in every language", async () => {
    const { call, names, show } = mountForm(fields("City"), tool("City"));
    expect(names()).toEqual(["city", "kind", "mail"]);
    show(fields("城市"), tool("城市"));
    expect(names()).toEqual(["city", "kind", "mail"]);
    await call({ city: "上海" });
    expect(document.querySelector("input").value).toBe("上海");
  });

  test.each([
    [["City"], "`names` must be an object"],
    [{ "the city": "City" }, '"the city" must be up to 64 letters'],
    [{ city: "input" }, '"city" matches 2 controls'],
    [{ city: "City", town: "City" }, '"city" and "town" match the same control'],
  ])("makes the tool unavailable if it is %j", async (names, problem) => {
    const { error } = await mountForm(fields("City"), { names }).call({});
    expect(error).toMatchObject({
      code: "ACTION_UNAVAILABLE",
      message: expect.stringContaining(problem),
    });
  });
});
