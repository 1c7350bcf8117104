import { DatePicker } from "antd";
import dayjs from "dayjs";
import { useEffect, useState } from "react";
import { IMaskInput } from "react-imask";
import { NumericFormat } from "react-number-format";
import { useFormTool } from "surehand/react";
import { expect, test, vi } from "vitest";
import { byId } from "../../dom/tools.tsx";
import { mountWidget } from "./controlled.tsx";
import { AntDate, muiAutocomplete } from "./libraryWidgets.tsx";
import { mountLive } from "./mountLive.tsx";

const NOT_TAKEN = expect.stringContaining("the app still holds its old value");

const Amount = ({ tool, value, set }) => (
  <NumericFormat
    getInputRef={tool}
    prefix="$"
    value={value}
    onValueChange={({ floatValue }) => set(floatValue)}
  />
);
const Phone = ({ tool, value, set }) => (
  <IMaskInput inputRef={tool} mask="000-0000" value={value} onAccept={set} />
);

/** Keeps its own copy of the text, and reports it `on` a blur, a pause, Enter or its button. */
function DraftInput({ tool, value, onChange, on, inputMode }) {
  const [draft, setDraft] = useState(value);
  useEffect(() => {
    const timer =
      on === "pause" && draft !== value ? setTimeout(() => onChange(draft), 400) : undefined;
    return () => clearTimeout(timer);
  });
  return (
    <>
      <input
        ref={tool}
        name="it"
        inputMode={inputMode}
        value={draft}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={() => on === "blur" && onChange(draft)}
        onKeyDown={({ key }) => on === "Enter" && key === "Enter" && onChange(draft)}
      />
      {on === "button" && <button onClick={() => onChange(draft)}>Apply</button>}
    </>
  );
}
const draft =
  (on, inputMode?) =>
  ({ tool, value, set }) => (
    <DraftInput tool={tool} value={value} on={on} inputMode={inputMode} onChange={set} />
  );

test.each([
  ["react-number-format", Amount, 10, ["42", 42], ["7", 7], "$42"],
  ["react-imask", Phone, "", ["555-0100", "555-0100"], ["555-0199", "555-0199"], "555-0100"],
  [
    "Ant Design's DatePicker",
    AntDate,
    "2024-01-31",
    ["2025-03-15", "2025-03-15"],
    ["2025-03-16", "2025-03-16"],
    "2025-03-15",
  ],
])(
  "%s fails when the app ignores a value that it goes on showing",
  async (_, Widget, initial, [text, value], [refusedText, refused], shown) => {
    const accepts = (it) => it !== refused;
    const { expectValue, expectFailure } = mountWidget(Widget, { initial, accepts });
    await expectValue({ text }, value);
    await expectFailure({ text: refusedText }, "because the app did not take it");
    expect(document.querySelector("input").value).toBe(shown);
  },
);

test("another spelling of the number that the app holds is a success", async () => {
  await mountWidget(Amount, { initial: 10 }).expectValue({ text: "10.0" }, 10);
});

test.each([
  ["a component that reports on blur", draft("blur")],
  ["a component that reports after a pause", draft("pause")],
  [
    "an input that has only an `onBlur`",
    ({ tool, set }) => <input ref={tool} onBlur={({ target }) => set(target.value)} />,
  ],
])("the text of %s reaches the app within the call", async (_, Widget) => {
  const { expectValue } = mountWidget(Widget, { initial: "Tea" });
  expect(await expectValue({ text: "Milk" }, "Milk")).toBeUndefined();
  expect(await expectValue({ text: "Rum" }, "Rum")).toBeUndefined();
});

test("text that waits for Enter stays in the input with a note, each time", async () => {
  const { expectValue } = mountWidget(draft("Enter"), { initial: "Tea" });
  for (const text of ["Milk", "Milk"]) {
    expect(await expectValue({ text }, "Tea")).toEqual({ shows: text, note: NOT_TAKEN });
  }
});

test("an input that had the focus is not blurred, so its text stays with a note", async () => {
  const { expectValue } = mountWidget(draft("blur", "numeric"), { initial: "1" });
  document.querySelector("input").focus();
  expect(await expectValue({ text: "2" }, "1")).toEqual({ shows: "2", note: NOT_TAKEN });
});

test("a secret number that waits for the component's button has the note, and is not quoted", async () => {
  const declared = { initial: "1", sensitive: ["text"] };
  const { expectValue } = mountWidget(draft("button", "numeric"), declared);
  expect(await expectValue({ text: "4711" }, "1")).toEqual({ shows: null, note: NOT_TAKEN });
});

test("the `value` of a component around the input that is about something else is not used", async () => {
  const Tabs = ({ children, ..._props }) => children;
  const around = (ui) => (
    <Tabs value="general" onChange={vi.fn()}>
      {ui}
    </Tabs>
  );
  const { expectValue } = mountWidget(Amount, { initial: 10, around });
  expect(await expectValue({ text: "42" }, 42)).toEqual({ shows: "$42" });
});

test("text that is undone on blur fails while the person types elsewhere", async () => {
  const Undone = ({ tool, value, set }) => (
    <input
      ref={tool}
      value={value}
      onChange={({ target }) => set(target.value)}
      onBlur={() => set("Tea")}
    />
  );
  const around = (ui) => [<input key="note" id="note" />, <div key="ui">{ui}</div>];
  const { expectFailure } = mountWidget(Undone, { initial: "Tea", around });
  byId("note").focus();
  await expectFailure({ text: "Milk" }, 'It still shows "Tea"');
});

test("an input that empties itself on blur is neither a failure nor a plain success", async () => {
  const Tags = ({ tool, set }) => (
    <input ref={tool} onBlur={({ target }) => [set(target.value), (target.value = "")]} />
  );
  const data = await mountWidget(Tags, { initial: "" }).expectValue({ text: "Tea" }, "Tea");
  expect(data).toEqual({ shows: "", note: expect.stringContaining("emptied itself") });
});

test.each([
  ["a date", dayjs("2024-01-20")],
  ["`undefined`", undefined],
])("a month and a time are read after their blur, if the value was %s", async (_, initial) => {
  const picker =
    (kind) =>
    ({ tool, value, set }) => <DatePicker ref={tool} picker={kind} value={value} onChange={set} />;
  const month = mountWidget(picker("month"), { action: "fill", initial });
  expect((await month.call({ text: "2025-03" })).error).toBeUndefined();
  expect(month.app.value.format("YYYY-MM")).toBe("2025-03");
  // This one takes a time only from its own OK button.
  const time = mountWidget(picker("time"), { action: "fill", initial });
  await time.expectFailure({ text: "14:30:00" }, "did not accept the value");
});

test("a combobox that goes on showing an option fails if the app still holds none", async () => {
  const Widget = muiAutocomplete({ freeSolo: true });
  const declared = { action: "select", initial: null, accepts: () => false };
  await mountWidget(Widget, declared).expectFailure({ value: "Pear" }, "did not accept the value");
  expect(document.querySelector("input").value).toBe("");
});

const Range = ({ tool, onChangeEnd }) => (
  <p onPointerUp={({ currentTarget }) => onChangeEnd(currentTarget.querySelector("input").value)}>
    <input ref={tool} type="range" />
  </p>
);

test.each([
  [
    "its input",
    ({ tool, set }) => (
      <input ref={tool} type="range" onMouseUp={({ currentTarget }) => set(currentTarget.value)} />
    ),
  ],
  ["its component", ({ tool, set }) => <Range tool={tool} onChangeEnd={set} />],
])("a slider is released if %s reports only the end of a drag", async (_, Widget) => {
  await mountWidget(Widget, { initial: "50" }).expectValue({ text: "42" }, "42");
});

test.each([
  ["on blur", draft("blur"), ["Pear"], undefined],
  ["after a pause", draft("pause"), ["Pear"], undefined],
  ["only when its option is chosen", muiAutocomplete({ freeSolo: true }), ["Pear"], undefined],
  ["only on Enter", draft("Enter"), [], "EXECUTION_FAILED"],
])("a form never sends the old value of a field that reports %s", async (_, Widget, sent, code) => {
  const send = vi.fn();
  function Form() {
    const form = useFormTool({ id: "form", desc: "form" });
    const [value, set] = useState("Apple");
    const onSubmit = (event) => [event.preventDefault(), send(value)];
    return (
      <form ref={form} onSubmit={onSubmit}>
        <Widget tool={undefined} value={value} set={set} />
        <button>Save</button>
      </form>
    );
  }
  const executor = mountLive(<Form />, { timeouts: { expect: 100 } });
  document.querySelector("input").focus();
  const [name] = Object.keys(executor.describe().actions[0].inputSchema.properties);
  const { error } = await executor.call("form", { [name]: "Pear" });
  expect([send.mock.calls.flat(), error?.code]).toEqual([sent, code]);
});
