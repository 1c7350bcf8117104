/* oxlint-disable jsx-a11y/click-events-have-key-events -- the widgets have only what the tests need */
import { useEffect, useId, useRef, useState } from "react";
import { describe, expect, test } from "vitest";
import { byId } from "../../dom/tools.tsx";
import { FRUITS, mountWidget } from "./controlled.tsx";

// Each widget here is the smallest one that behaves as a kind of widget in other libraries does.

function useOutsidePress(onPress) {
  const box = useRef(null);
  useEffect(() => {
    const listener = ({ target }) => box.current.contains(target) || onPress();
    document.addEventListener("mousedown", listener);
    return () => document.removeEventListener("mousedown", listener);
  });
  return box;
}

/** Its input keeps its own text, and only a press elsewhere closes the list and drops a search. */
function Combobox({ tool, value, set, highlightsFirst = false }) {
  const [text, setText] = useState(value);
  const [open, setOpen] = useState(false);
  const [pointed, point] = useState(null);
  const box = useOutsidePress(() => open && [setOpen(false), setText(value)]);
  const id = useId();
  const show = () => [setOpen(true), point(null)];
  const names = highlightsFirst ? FRUITS : FRUITS.filter((name) => name.includes(text));
  const marked = highlightsFirst ? (pointed ?? names[0]) : value;
  return (
    <div ref={box}>
      <input
        ref={tool}
        role="combobox"
        aria-controls={id}
        aria-expanded={open}
        value={text}
        onClick={show}
        onChange={({ target }) => [setText(target.value), show()]}
      />
      <div id={id} role="listbox">
        {(open ? names : []).map((name) => (
          <div
            key={name}
            role="option"
            tabIndex={-1}
            aria-selected={name === marked}
            onMouseMove={() => point(name)}
            onClick={() => [set(name), setText(name), setOpen(false)]}
          >
            {name}
          </div>
        ))}
      </div>
    </div>
  );
}

describe("a combobox that keeps its own text", () => {
  test("fails when its filtered list shows that the app refused the option", async () => {
    const accepts = (value) => value !== "Plum";
    const it = mountWidget(Combobox, { action: "select", initial: "Apple", accepts });
    await it.expectValue({ value: "Pear" }, "Pear");
    await it.expectFailure({ value: "Plum" }, 'its old value "Pear" was put back');
  });

  test("is set when its list only highlights the first option", async () => {
    const Widget = (props) => <Combobox {...props} highlightsFirst />;
    const it = mountWidget(Widget, { action: "select", initial: "Apple" });
    await it.expectValue({ value: "Pear" }, "Pear");
  });

  test("does not pass a search off as its value", async () => {
    const it = mountWidget(Combobox, { initial: "Apple" });
    await it.expectValue({ text: "Pear" }, "Pear");
    await it.expectFailure({ text: "Kiwi" }, "has no such option");
  });
});

test("a list with chips takes several options without `aria-multiselectable`", async () => {
  function Chips({ tool, value, set }) {
    const [open, setOpen] = useState(false);
    const toggle = (name) =>
      set(value.includes(name) ? value.filter((it) => it !== name) : [...value, name]);
    return (
      <div ref={tool}>
        <div style={{ border: "1px solid" }}>
          {value.map((name) => (
            <span key={name}>
              {name}
              <button aria-label="Remove" tabIndex={-1} onClick={() => toggle(name)} />
            </span>
          ))}
          <input
            readOnly
            role="combobox"
            aria-controls="list"
            aria-expanded={open}
            style={{ border: 0 }}
            onClick={() => setOpen(true)}
            onBlur={() => setOpen(false)}
          />
        </div>
        <div
          id="list"
          role="listbox"
          tabIndex={-1}
          hidden={!open}
          onMouseDown={(event) => event.preventDefault()}
        >
          {FRUITS.map((name) => (
            <div
              key={name}
              role="option"
              tabIndex={-1}
              aria-selected={value.includes(name)}
              onClick={() => toggle(name)}
            >
              {name}
            </div>
          ))}
        </div>
      </div>
    );
  }
  const { expectValue } = mountWidget(Chips, { action: "select", initial: [] });
  await expectValue({ value: ["Apple", "Plum"] }, ["Apple", "Plum"]);
  await expectValue({ value: ["Plum"] }, ["Plum"]);
  await expectValue({ value: ["Plum", "Pear"] }, ["Plum", "Pear"]);
});

/** Shows any text while it is typed, and its value once it is left. The focus opens a calendar. */
function dateInput(write, parse) {
  return function DateInput({ tool, value, set }) {
    const [draft, setDraft] = useState(null);
    const [open, setOpen] = useState(false);
    const box = useOutsidePress(() => setOpen(false));
    function onChange({ target }) {
      setDraft(target.value);
      if (parse(target.value)) set(parse(target.value));
    }
    return (
      <div ref={box}>
        <input
          ref={tool}
          value={draft ?? write(value)}
          onChange={onChange}
          onFocus={() => setOpen(true)}
          onBlur={() => setDraft(null)}
        />
        {open && <div id="calendar" role="dialog" aria-modal="true" aria-label="Calendar" />}
      </div>
    );
  };
}

const fromIso = (text) => /^\d{4}-\d\d-\d\d$/.exec(text)?.[0];
const dayFirst = (iso) => iso.split("-").reverse().join("/");
const fromDayFirst = (text) => fromIso(text.split("/").reverse().join("-"));
const inWords = (iso) => new Date(`${iso}T12:00`).toLocaleDateString("en", { dateStyle: "long" });

test.each([
  ["rewrites an ISO date", dateInput(dayFirst, fromIso), "05/04/2025"],
  ["names the month", dateInput(inWords, fromIso), "April 5, 2025"],
  ["reads only its own form", dateInput(dayFirst, fromDayFirst), "05/04/2025"],
])("a date input that %s takes YYYY-MM-DD, and nothing else passes", async (_, Widget, shows) => {
  const { expectValue, expectFailure } = mountWidget(Widget, { initial: "2024-01-31" });
  expect(await expectValue({ text: "2025-04-05" }, "2025-04-05")).toEqual({ shows });
  await expectValue({ text: "2025-05-04" }, "2025-05-04");
  await expectFailure({ text: "tomorrow" }, "It still shows");
  await expectFailure({ text: "2025-02-30" }, "takes a real date");
  expect(byId("calendar")).toBeNull();
});

test("an old date that could be read either way is no proof of a refused one", async () => {
  const it = mountWidget(dateInput(dayFirst, fromIso), {
    initial: "2025-04-05",
    accepts: () => false,
  });
  await it.expectFailure({ text: "2025-05-04" }, 'It still shows "05/04/2025"');
});

describe("a number input", () => {
  const numberInput =
    (props) =>
    ({ tool, value, set }) => (
      <input
        ref={tool}
        value={value}
        onChange={({ target }) => set(target.value)}
        {...props(set)}
      />
    );

  test("that clamps on blur fails", async () => {
    const Widget = numberInput((set) => ({
      inputMode: "decimal",
      onBlur: ({ target }) => set(String(Math.min(target.value, 100))),
    }));
    await mountWidget(Widget, { initial: "7" }).expectFailure({ text: "500" }, 'It showed "100"');
  });

  test("with a decimal comma takes a number with a point", async () => {
    const Widget = numberInput((set) => ({
      onChange: ({ target }) => set(target.value.replaceAll(".", "")),
    }));
    const { expectValue, expectFailure } = mountWidget(Widget, { initial: "7,5" });
    expect(await expectValue({ text: "1.5" }, "1,5")).toEqual({ shows: "1,5" });
    await expectFailure({ text: "1.250" }, 'It showed "1250"');
  });

  test("that checks each edit against its selection is replaced whole", async () => {
    function check(event) {
      const { value, selectionStart, selectionEnd } = event.target;
      const next = value.slice(0, selectionStart) + event.data + value.slice(selectionEnd);
      if (Number.isNaN(Number(next))) event.preventDefault();
    }
    const it = mountWidget(
      numberInput(() => ({ id: "amount" })),
      { initial: "0.1" },
    );
    byId("amount").addEventListener("beforeinput", check);
    await it.expectValue({ text: "2.5" }, "2.5");
  });
});

const OUT_OF_SIGHT = { position: "absolute", width: 1, height: 1, clipPath: "inset(50%)" } as const;

test("a drawn checkbox is reached by its label, and fails when the drawing does not follow", async () => {
  const Drawn = ({ tool, value, set }) => (
    <label ref={tool} data-state={value ? "checked" : "unchecked"}>
      <span style={OUT_OF_SIGHT}>
        <input id="box" type="checkbox" onChange={({ target }) => set(target.checked)} />
      </span>
      Gift
    </label>
  );
  const it = mountWidget(Drawn, { action: "check", initial: false, accepts: Boolean });
  await it.expectValue({ checked: true }, true);
  await it.expectFailure({ checked: false }, "It is checked");
  expect(byId("box").checked).toBe(true);
});

const denyAll = () => ({ deny: "it is read-only" });

test.each([
  ["quotes the field", {}, 'It still shows "Tea".'],
  ["does not quote a sensitive field", { sensitive: ["text"] }, "Its old value is still there."],
  [
    "quotes nothing before the executor's policy is asked",
    { policies: { executor: denyAll } },
    "Its old value is still there.",
  ],
  [
    "quotes nothing before a provider's policy is asked",
    { policies: { provider: denyAll } },
    "Its old value is still there.",
  ],
])("the refusal of text over `maxLength` %s", async (_, options, ending) => {
  const Short = ({ tool, value }) => <input ref={tool} maxLength={4} defaultValue={value} />;
  const { error } = await mountWidget(Short, { initial: "Tea", ...options }).call({
    text: "Oolong",
  });
  expect(error).toEqual({
    code: "INVALID_PARAMS",
    message: `text: input takes at most 4 characters. ${ending} Correct the arguments and call again.`,
  });
});

test("a value that only the widget holds is a success with a warning", async () => {
  const Deaf = ({ tool }) => <input ref={tool} />;
  const { call } = mountWidget(Deaf, { initial: "", kind: "write" });
  expect((await call({ text: "Tea" })).warnings).toEqual([expect.stringContaining("unconfirmed")]);
});
