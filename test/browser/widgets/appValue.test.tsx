import { Accordion } from "@base-ui/react/accordion";
import { NumberField } from "@base-ui/react/number-field";
import { Autocomplete, TextField } from "@mui/material";
import CodeMirror from "@uiw/react-codemirror";
import { DatePicker, Input } from "antd";
import dayjs from "dayjs";
import { unstable_OneTimePasswordField as Otp } from "radix-ui";
import { createContext, useMemo, useState } from "react";
import AceEditor from "react-ace";
import { NumericFormat } from "react-number-format";
import { useFormTool } from "surehand/react";
import { describe, expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { byId } from "../../dom/tools.tsx";
import { FRUITS, mountWidget } from "./controlled.tsx";
import { mountForm } from "./mountForm.tsx";
import { mountLive } from "./mountLive.tsx";

// Each test asserts on what the app's state received, and not on what the widget shows.

/** The same widget, when the app gives it only its first value. */
const uncontrolled = (make) => make((value) => ({ defaultValue: useState(value)[0] }));
const controlled = (make) => make((value) => ({ value }));
const BINDINGS = [
  ["with a `value`", controlled],
  ["with a `defaultValue`", uncontrolled],
];
const besideNote = (ui) => [<input key="note" id="note" />, <div key="ui">{ui}</div>];

describe("a number", () => {
  const baseUi =
    (useBinding) =>
    ({ tool, value, set }) => (
      <NumberField.Root locale="de-DE" max={9999} onValueChange={set} {...useBinding(value)}>
        <NumberField.Input ref={tool} aria-label="Weight" />
      </NumberField.Root>
    );

  test.each(BINDINGS)("reaches the app through Base UI in German, %s", async (_, bind) => {
    const { app, expectValue } = mountWidget(bind(baseUi), { initial: 3 });
    await expectValue({ text: "2.5" }, 2.5);
    expect(await expectValue({ text: "2.125" }, 2.125)).toEqual({ shows: "2,125" });
    await expectValue({ text: "2125" }, 2125);
    expect(app.changes).toEqual([2.5, 2.125, 2125]);
  });

  test("is set in a form, although the field's text already looks like it", async () => {
    await mountForm(controlled(baseUi), 2125).expectSent([2.125], 2.125);
  });

  test("that the field shows rounded is a success, and is put back with all its decimals", async () => {
    const { expectValue, expectFailure } = mountWidget(controlled(baseUi), { initial: 1.23456 });
    await expectFailure({ text: "50000" }, "was put back");
    await expectValue({ text: "7.65432" }, 7.65432);
  });

  test("is typed again with a comma, if only the app's value gives the mark away", async () => {
    function Grams({ tool, value, onChange }) {
      const parse = (text) => Number(text.replaceAll(".", "").replace(",", "."));
      const report = ({ target }) => onChange(parse(target.value));
      return <input ref={tool} value={value.toLocaleString("de")} onChange={report} />;
    }
    const Widget = ({ tool, value, set }) => <Grams tool={tool} value={value} onChange={set} />;
    await mountWidget(Widget, { initial: 3 }).expectValue({ text: "2.125" }, 2.125);
  });

  test("follows the separators that a mask was given", async () => {
    const Mask = ({ tool, set }) => (
      <NumericFormat
        getInputRef={tool}
        decimalSeparator=","
        thousandSeparator="."
        onValueChange={({ floatValue }) => set(floatValue)}
      />
    );
    await mountWidget(Mask, { initial: undefined }).expectValue({ text: "2.125" }, 2.125);
  });

  test("is not said to be put back, if the app refuses its old value", async () => {
    const Mask = ({ tool, value, set }) => (
      <NumericFormat
        getInputRef={tool}
        value={value}
        decimalScale={0}
        onValueChange={({ floatValue }) => set(floatValue)}
      />
    );
    const { app, call } = mountWidget(Mask, { initial: 3, accepts: (it) => it !== 3 });
    const { error } = await call({ text: "4 or 5" });
    expect([app.value, error.message]).toEqual([
      45,
      expect.stringContaining(
        'The app now holds "45", and its old value "3" could not be put back',
      ),
    ]);
  });
});

describe("free tags", () => {
  const mui =
    (props = {}) =>
    (useBinding) =>
    ({ value, set }) => (
      <Autocomplete
        multiple={Array.isArray(value)}
        freeSolo
        options={FRUITS}
        onChange={(_, next) => set(next)}
        renderInput={(params) => <TextField {...params} label="Tags" />}
        {...useBinding(value)}
        {...props}
      />
    );

  test.each(BINDINGS)("of MUI get another tag in a form, %s", async (_, bind) => {
    const onKeyDown = vi.fn();
    await mountForm(bind(mui()), ["red"], { onKeyDown }).expectSent(["blue"], ["red", "blue"]);
    expect(onKeyDown.mock.calls.filter(([{ key }]) => key === "Enter")).toEqual([]);
  });

  test("are replaced by an array, and a highlighted option is not taken for a tag", async () => {
    const { app, expectSent } = mountForm(controlled(mui({ autoHighlight: true })), ["red"]);
    await expectSent([["Plu", "Pear"]], ["Plu", "Pear"]);
    expect(app.changes.flat()).not.toContain("Plum");
  });

  test("are put back when the app refuses one of the new ones", async () => {
    const accepts = (tags) => !tags.includes("green");
    const { expectUnsent } = mountForm(controlled(mui()), ["red"], { accepts });
    await expectUnsent([["blue", "green"]], "has no such option");
  });

  test("are made through an option that offers to add the text", async () => {
    const props = {
      freeSolo: false,
      filterOptions: (_, { inputValue }) => (inputValue ? [inputValue] : FRUITS),
      renderOption: ({ key, ...rest }, text) => <li key={key} {...rest}>{`Add "${text}"`}</li>,
    };
    await mountForm(controlled(mui(props)), ["red"]).expectSent(["blue"], ["red", "blue"]);
  });

  test("with one value hand the text over in a form", async () => {
    await mountForm(uncontrolled(mui()), "Apple").expectSent(["Kiwi"], "Kiwi");
  });

  test("beside a plain input are added with Enter, and a refused one is not submitted", async () => {
    function Tags({ value, onChange }) {
      function add({ key, currentTarget: input }) {
        if (key === "Enter") onChange([...value, input.value]);
        if (key === "Enter") input.value = "";
      }
      return (
        <p>
          {value.join(" ")}
          <input name="tag" onKeyDown={add} />
        </p>
      );
    }
    const Widget = ({ value, set }) => <Tags value={value} onChange={set} />;
    const form = mountForm(Widget, ["red"], { accepts: (tags) => tags.length < 3 });
    await form.expectSent(["blue"], ["red", "blue"]);
    await form.expectUnsent(["green"], "the app did not take it");
  });
});

describe("a plain input is no tag input", () => {
  const List = createContext([]);
  const Group = ({ value, children }) => [<p key="list">{value}</p>, children];
  const inAccordion = (input) => (
    <Accordion.Root multiple value={["milk"]} onValueChange={() => {}}>
      <Accordion.Item value="milk">
        <Accordion.Panel>milk {input}</Accordion.Panel>
      </Accordion.Item>
    </Accordion.Root>
  );

  test.each([
    ["a context's list", (input) => <List value={["milk"]}>milk {input}</List>],
    ["a context's empty list", (input) => <List value={[]}>{input}</List>],
    ["an accordion", inAccordion],
    ["a component with `multiple`", (input) => <Group multiple>{input}</Group>],
    [
      "a group with a list of its own",
      (input) => (
        <Group value={["milk"]} onChange={() => {}}>
          {input}
        </Group>
      ),
    ],
  ])("inside %s", async (_, wrap) => {
    const Widget = ({ value, set }) =>
      wrap(<input key="q" name="q" value={value} onChange={({ target }) => set(target.value)} />);
    await mountForm(Widget, "").expectSent(["milk"], "milk");
  });

  test("in a form whose own component has a list", async () => {
    const sent = [];
    function Todos({ value, onChange }) {
      const form = useFormTool({ id: "add", desc: "add" });
      return (
        <form ref={form} action={(data) => onChange(data.get("text"))}>
          {value} <input name="text" />
        </form>
      );
    }
    const executor = mountLive(<Todos value={["milk"]} onChange={(it) => sent.push(it)} />);
    const { error } = await executor.call("add", { text: "milk" });
    expect([error, sent]).toEqual([undefined, ["milk"]]);
  });
});

describe("Ant Design's RangePicker", () => {
  const JANUARY = ["2024-01-10", "2024-01-20"];
  const range =
    (format = "YYYY-MM-DD") =>
    (useBinding) =>
    ({ tool, value, set }) => (
      <div ref={tool}>
        <DatePicker.RangePicker
          format={format}
          onChange={(next) => set(next.map((it) => it.format("YYYY-MM-DD")))}
          {...useBinding(useMemo(() => value?.map((it) => dayjs(it)) ?? null, [value]))}
        />
      </div>
    );

  test.each(BINDINGS)("submits a new start with the old end, %s", async (_, bind) => {
    await mountForm(bind(range()), JANUARY).expectSent(["2024-01-12"], ["2024-01-12", JANUARY[1]]);
  });

  test("takes the end alone, and two ends as one change, in the pattern that it shows", async () => {
    const { app, expectSent } = mountForm(controlled(range("DD.MM.YYYY")), JANUARY);
    await expectSent([undefined, "2024-01-25"], [JANUARY[0], "2024-01-25"]);
    await expectSent(["2024-03-01", "2024-03-05"], ["2024-03-01", "2024-03-05"]);
    expect(app.changes).toHaveLength(2);
  });

  test("gets its old range back when it swaps the ends", async () => {
    await mountForm(controlled(range()), JANUARY).expectUnsent(["2024-06-01"], "was put back");
  });

  test("is not submitted with one end when it was empty", async () => {
    const { expectUnsent, expectSent } = mountForm(controlled(range()), null);
    await expectUnsent([JANUARY[0]], "did not accept the value");
    await expectSent(JANUARY, JANUARY);
  });

  test("hands the range over when an element tool sets its start", async () => {
    const declared = { initial: JANUARY, target: "input" };
    const { expectValue } = mountWidget(controlled(range()), declared);
    await expectValue({ text: "2024-01-12" }, ["2024-01-12", JANUARY[1]]);
  });
});

describe("a code in boxes", () => {
  const Ant = ({ tool, value, set }) => (
    <div ref={tool}>
      <Input.OTP length={4} value={value} onChange={set} />
    </div>
  );
  const Radix = ({ tool, value, set }) => (
    <Otp.Root value={value} onValueChange={set}>
      {[0, 1, 2, 3].map((at) => (
        <Otp.Input key={at} ref={at === 0 ? tool : undefined} />
      ))}
    </Otp.Root>
  );

  describe.each([
    ["Ant Design", Ant],
    ["Radix", Radix],
  ])("of %s", (_, Widget) => {
    test("reaches the app whole, and is never mixed with the old one", async () => {
      const { app, expectValue, expectFailure } = mountWidget(Widget, {
        action: "fill",
        initial: "",
      });
      await expectValue({ text: "4071" }, "4071");
      await expectValue({ text: "12 34" }, "1234");
      await expectFailure({ text: "12345" }, "takes a code of 4 characters");
      expect(app.changes).toEqual(["4071", "1234"]);
    });

    test("is one param of a form, which is not submitted if the app refuses the code", async () => {
      const form = mountForm(Widget, "", { accepts: (code) => code !== "0000" });
      await form.expectSent(["4071"], "4071");
      await form.expectUnsent(["0000"], "did not accept the value");
      expect(form.names()).toEqual(["code"]);
    });
  });

  test("is not emptied if nothing would show that the app heard of it", async () => {
    const Widget = ({ tool, set }) => <Ant tool={tool} value={undefined} set={set} />;
    const { expectValue, expectFailure } = mountWidget(Widget, { action: "fill", initial: "" });
    await expectValue({ text: "4071" }, "4071");
    await expectFailure({ text: "" }, "was not emptied");
  });

  test("that loses a character is put back", async () => {
    const Widget = ({ tool, value, set }) => (
      <Radix tool={tool} value={value} set={(it) => set(it.replace("9", ""))} />
    );
    const { expectFailure } = mountWidget(Widget, { initial: "1234" });
    await expectFailure({ text: "4091" }, 'It showed "401", so its old value "1234" was put back');
  });
});

const lines = (count, word) =>
  Array.from({ length: count }, (_, at) => `${"  ".repeat(at % 3)}${word}(${at}, {`).join("\n");

describe.each([
  ["CodeMirror", (props) => <CodeMirror height="200px" {...props} />],
  [
    "Ace, which types through a hidden textarea,",
    (props) => <AceEditor height="200px" {...props} />,
  ],
])("%s", (_, Editor) => {
  const Widget = ({ tool, value, set }) => (
    <div ref={tool}>
      <Editor value={value} onChange={set} />
    </div>
  );

  test("takes more lines than it renders, exactly, while the person types elsewhere", async () => {
    const declared = { action: "fill", initial: "old", around: besideNote };
    const { expectValue } = mountWidget(Widget, declared);
    byId("note").focus();
    for (const text of [lines(150, "first"), lines(400, "second"), "a  b\n\n", ""]) {
      expect(await expectValue({ text }, text)).toBeUndefined();
    }
    await userEvent.keyboard("a");
    expect(byId("note").value).toBe("a");
  });

  test("is submitted with its new text, and gets all of it back when the app refuses another", async () => {
    const accepts = (text) => text.startsWith("first");
    const { expectSent, expectUnsent } = mountForm(Widget, "old", { accepts });
    await expectSent([lines(150, "first")], lines(150, "first"));
    await expectUnsent([lines(150, "second")], "was put back");
  });

  test("does not leave its text selected for the person's next key", async () => {
    const { app, expectValue } = mountWidget(Widget, { action: "fill", initial: "" });
    await expectValue({ text: "1 + 2" }, "1 + 2");
    await userEvent.keyboard("3");
    await expect.poll(() => app.value).toBe("1 + 23");
  });
});

test("an editor with a hidden textarea that cannot select its text is left as it is", async () => {
  const Terminal = ({ tool, value, set }) => (
    <pre style={{ position: "relative" }}>
      <textarea
        ref={tool}
        style={{ position: "absolute", width: 1, opacity: 0 }}
        onChange={({ target }) => set(value + target.value)}
      />
      {value}
    </pre>
  );
  await mountWidget(Terminal, { initial: "old" }).expectFailure({ text: "new" }, "cannot be read");
});
