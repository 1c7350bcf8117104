import { Dialog } from "@mui/material";
import { DateTimePicker } from "@mui/x-date-pickers";
import { Modal } from "antd";
import { Checkbox, Switch } from "radix-ui";
import { afterEach, describe, expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { byId } from "../../dom/tools.tsx";
import { FRUITS, mountWidget, openPopups } from "./controlled.tsx";
import * as widgets from "./libraryWidgets.tsx";

const { antSelect, muiSelect, muiAutocomplete, muiDate, headlessListbox, radixSlider } = widgets;

afterEach(() => vi.unstubAllGlobals());

const select = (Widget, initial, rest = {}) =>
  mountWidget(Widget, { action: "select", initial, ...rest });

const SELECTS = [
  ["Ant Design's Select", antSelect()],
  ["Ant Design's Select with a search", antSelect({ showSearch: { optionFilterProp: "label" } })],
  ["MUI's Select", muiSelect()],
  ["MUI's Autocomplete", muiAutocomplete()],
  ["Headless UI's Listbox", headlessListbox()],
  ["Headless UI's Combobox", widgets.HeadlessCombobox],
  ["Radix's Select", widgets.RadixSelect],
];

describe.each(SELECTS)("%s", (_, Widget) => {
  test("is set once, and keeps its value when an option is missing or refused", async () => {
    const accepts = (value) => value !== "Plum";
    const { app, expectValue, expectFailure } = select(Widget, "Apple", { accepts });
    expect(await expectValue({ value: "Pear" }, "Pear")).toBeUndefined();
    await expectValue({ value: "Pear" }, "Pear");
    expect(app.changes).toEqual(["Pear"]);
    await expectFailure({ value: "Kiwi" }, `has no such option. It has ${JSON.stringify(FRUITS)}`);
    await expectFailure({ value: "Plum" }, 'still shows "Pear"');
  });

  test("is set while the person types elsewhere", async () => {
    const around = (ui) => [<input key="note" id="note" />, <div key="ui">{ui}</div>];
    const { expectValue } = select(Widget, "Apple", { around });
    byId("note").focus();
    await userEvent.keyboard("ac{ArrowLeft}");
    const onBlur = vi.fn();
    byId("note").addEventListener("blur", onBlur);
    await expectValue({ value: "Plum" }, "Plum");
    await userEvent.keyboard("b");
    expect([byId("note").value, onBlur.mock.calls]).toEqual(["abc", []]);
  });

  test("is closed again after a cancel, and is set without animation frames", async () => {
    vi.stubGlobal("requestAnimationFrame", () => 0);
    const { app, call, expectValue, executor } = select(Widget, "Apple");
    const stop = new AbortController();
    const observer = new MutationObserver(() => openPopups().length > 0 && stop.abort());
    observer.observe(document.body, { subtree: true, attributes: true });
    const { error } = await call({ value: "Pear" }, { signal: stop.signal });
    observer.disconnect();
    await expect.poll(() => executor.describe().actions[0].available, { timeout: 5000 }).toBe(true);
    expect([error.code, app.value, openPopups()]).toEqual(["CANCELLED", "Apple", []]);
    await expectValue({ value: "Plum" }, "Plum");
  });
});

test.each([
  ["Ant Design's Select", antSelect()],
  ["MUI's Select", muiSelect()],
  ["MUI's Autocomplete", muiAutocomplete()],
  [
    "MUI's Autocomplete that hides what is chosen",
    muiAutocomplete({ filterSelectedOptions: true }),
  ],
  ["Headless UI's Listbox", headlessListbox()],
])("in %s with several values, a string adds one and an array sets all", async (_, Widget) => {
  const { app, expectValue, expectFailure } = select(Widget, ["Apple"]);
  await expectValue({ value: "Pear" }, ["Apple", "Pear"]);
  await expectValue({ value: "Pear" }, ["Apple", "Pear"]);
  await expectFailure({ value: ["Plum", "Kiwi"] }, "has no such option");
  expect(app.changes).toHaveLength(1);
  await expectValue({ value: ["Pear", "Plum"] }, ["Pear", "Plum"]);
  await expectValue({ value: [] }, []);
});

test("a selection that the app takes only in part is put back", async () => {
  const { expectFailure } = select(muiSelect(), ["Apple"], {
    accepts: (all) => !all.includes("Plum"),
  });
  await expectFailure(
    { value: ["Pear", "Plum"] },
    'It showed ["Pear"], so its old value ["Apple"] was put back',
  );
});

const CITIES = Array.from({ length: 5000 }, (_, index) => `City ${index}`);

test.each([
  ["no search", {}],
  ["a search by label", { showSearch: { optionFilterProp: "label" } }],
  ["a search that does not go by the label", { showSearch: true }],
])("an option far down Ant Design's virtual list is found with %s", async (_, props) => {
  const { expectValue } = select(antSelect({ names: CITIES, ...props }), undefined);
  await expectValue({ value: "City 4370" }, "City 4370");
  await expectValue({ value: "City 4" }, "City 4");
});

test("an unsorted virtual list is scrolled, and several of its options are set", async () => {
  const names = CITIES.slice(0, 100).reverse();
  const { expectValue } = select(antSelect({ names }), ["City 90", "City 5"]);
  await expectValue({ value: ["City 5", "City 40"] }, ["City 5", "City 40"]);
});

test("an option of Ant Design with markup in it goes by its text, and a heading is no option", async () => {
  const options = FRUITS.map((name, value) => ({ value, label: <b>{name}</b> }));
  const Widget = antSelect({ options: [{ label: "Fruit", options }] });
  const { expectValue, expectFailure } = select(Widget, undefined);
  await expectValue({ value: "Apple" }, "Apple");
  await expectFailure({ value: "Fruit" }, "has no such option");
});

test("an Autocomplete that goes on showing a refused option fails", async () => {
  const Widget = muiAutocomplete({ freeSolo: true });
  const { expectFailure } = select(Widget, "Apple", { accepts: () => false });
  await expectFailure({ value: "Pear" }, 'It showed "Pear", so its old value "Apple" was put back');
});

test("a person who moves to another field while options load stays there", async () => {
  const around = (ui) => [
    <input key="a" id="a" />,
    <input key="b" id="b" />,
    <div key="ui">{ui}</div>,
  ];
  const { call } = select(widgets.MuiSearch, null, { around });
  byId("a").focus();
  const receipt = call({ value: "Kiwi" });
  await userEvent.keyboard("1");
  await userEvent.click(byId("b"));
  await userEvent.keyboard("2");
  await receipt;
  await userEvent.keyboard("3");
  expect([byId("a").value, byId("b").value, openPopups()]).toEqual(["1", "23", []]);
});

test("of two options with the same text, neither is chosen", async () => {
  const { expectFailure } = select(antSelect({ names: ["Paris", "Rome", "Paris"] }), "Rome");
  await expectFailure(
    { value: "Paris" },
    'has several such options, so none was chosen: ["Paris (1)","Paris (2)"]',
  );
});

test.each([
  ["MUI's Select, by its inner input", muiSelect({ onInput: true }), "Apple"],
  ["MUI's Autocomplete, by its inner input", muiAutocomplete({ onInput: true }), null],
  ["MUI's Autocomplete, with options from a server", widgets.MuiSearch, null],
  ["a Listbox whose button does not show the value", headlessListbox({ label: "Fruit" }), "Apple"],
])("%s is set", async (_, Widget, initial) => {
  await select(Widget, initial).expectValue({ value: "Pear" }, "Pear");
});

test.each([
  ["Ant Design's Select", antSelect({ showSearch: { optionFilterProp: "label" } })],
  ["MUI's Autocomplete", muiAutocomplete()],
])("filling the search of %s chooses the option, or fails", async (_, Widget) => {
  const { expectValue, expectFailure } = mountWidget(Widget, { initial: "Apple" });
  await expectValue({ text: "Pear" }, "Pear");
  await expectFailure({ text: "Plu" }, 'has no such option. It has ["Plum",');
});

test("filling an Autocomplete that takes any text leaves its suggestions open", async () => {
  const { call, app } = mountWidget(muiAutocomplete({ freeSolo: true }), { initial: null });
  expect(await call({ text: "P" })).toMatchObject({
    ok: true,
    data: { shows: "P", note: expect.stringContaining("the app still holds its old value") },
  });
  expect([document.activeElement.value, openPopups().length, app.value]).toEqual(["P", 1, null]);
});

test.each([
  [
    "Ant Design",
    antSelect(),
    (ui, close) => (
      <Modal open onCancel={close} transitionName="">
        {ui}
      </Modal>
    ),
  ],
  [
    "MUI",
    muiSelect(),
    (ui, close) => (
      <Dialog open onClose={close}>
        {ui}
      </Dialog>
    ),
  ],
])("a select that fails in a dialog of %s leaves the dialog open", async (_, Widget, dialog) => {
  const close = vi.fn();
  const { expectValue, expectFailure, executor } = select(Widget, "Apple", {
    around: (ui) => dialog(ui, close),
  });
  await expect.poll(() => executor.describe().actions[0]?.available).toBe(true);
  await expectFailure({ value: "Kiwi" }, "has no such option");
  await expectValue({ value: "Pear" }, "Pear");
  expect(close).not.toHaveBeenCalled();
});

test.each([
  ["MUI's", widgets.MuiSlider, (number) => number, "INVALID_PARAMS", "cannot hold"],
  ["Ant Design's", widgets.AntSlider, (number) => number, undefined, 'value "15" was put back'],
  ["Radix's", radixSlider({ step: 5 }), (number) => [number], undefined, 'value "15" was put back'],
  [
    "an inverted",
    radixSlider({ step: 5, inverted: true }),
    (number) => [number],
    undefined,
    "put back",
  ],
])(
  "%s slider takes a number on its scale, and no other",
  async (_, Widget, held, code, message) => {
    const { expectValue, expectFailure } = mountWidget(Widget, { initial: held(20) });
    await expectValue({ text: "85" }, held(85));
    await expectValue({ text: "15" }, held(15));
    await expectFailure({ text: "42" }, message, code);
    await expectFailure({ text: "120" }, "takes a number from 0 to 100", "INVALID_PARAMS");
  },
);

test("a thumb that cannot pass the other leaves both where they were", async () => {
  const { expectValue, expectFailure } = mountWidget(radixSlider(), { initial: [20, 50] });
  await expectValue({ text: "33" }, [33, 50]);
  await expectFailure({ text: "70" }, 'its old value "33" was put back');
});

test("Ant Design's number and date inputs are read after they have parsed the text", async () => {
  const number = mountWidget(widgets.AntNumber, { initial: 3 });
  await number.expectValue({ text: "7" }, 7);
  await number.expectFailure({ text: "70" }, 'its old value "7" was put back');
  const date = mountWidget(widgets.AntDate, { initial: "2024-01-31" });
  await date.expectValue({ text: "2025-03-15" }, "2025-03-15");
  await date.expectFailure({ text: "15.03.2026" }, "did not accept the value");
  await date.expectFailure({ text: "tomorrow" }, "did not accept the value");
  await date.expectFailure({ text: "2031-01-01" }, 'its old value "2025-03-15" was put back');
});

test.each([
  ["Radix's Checkbox", widgets.radixToggle(Checkbox), "indeterminate"],
  ["Radix's Switch", widgets.radixToggle(Switch), false],
  ["MUI's Switch", widgets.MuiSwitch, false],
])("%s is checked once, and a refusal is a failure", async (_, Widget, initial) => {
  const { app, expectValue, expectFailure } = mountWidget(Widget, {
    action: "check",
    initial,
    accepts: Boolean,
  });
  await expectValue({ checked: true }, true);
  await expectValue({ checked: true }, true);
  expect(app.changes).toEqual([true]);
  await expectFailure({ checked: false }, "did not accept the value. It is checked");
});

describe("MUI X's DatePicker", () => {
  test.each([
    ["empty", {}, null, "03/15/2025", "12/01/2026"],
    ["by its inner input", { onInput: true }, "2024-01-31", "03/15/2025", "12/01/2026"],
    ["with the day first", { format: "DD.MM.YYYY" }, "2024-01-31", "15.03.2025", "01.12.2026"],
    [
      "with the month's name",
      { format: "MMMM D, YYYY" },
      "2024-01-31",
      "March 15, 2025",
      "December 1, 2026",
    ],
  ])("%s takes an ISO date, and the form that it shows", async (_, props, initial, shows, text) => {
    const { expectValue, expectFailure } = mountWidget(muiDate(props), { initial });
    expect(await expectValue({ text: "2025-03-15" }, "2025-03-15")).toEqual({ shows });
    await expectValue({ text }, "2026-12-01");
    await expectFailure({ text: "2025-02-30" }, "takes a real date as YYYY-MM-DD");
    await expectFailure({ text: "tomorrow" }, "takes a real date as YYYY-MM-DD");
    await expectValue({ text: "" }, null);
  });

  test("with a time needs that time, unless it has one", async () => {
    const Widget = muiDate({ Picker: DateTimePicker, ampm: false, stored: "YYYY-MM-DD HH:mm" });
    const { expectValue, expectFailure } = mountWidget(Widget, { initial: null });
    await expectFailure({ text: "2025-03-15" }, "takes a value in the form that it shows");
    await expectValue({ text: "03/15/2025 14:30" }, "2025-03-15 14:30");
    expect(await expectValue({ text: "2025-04-01" }, "2025-04-01 14:30")).toEqual({
      shows: "04/01/2025 14:30",
    });
  });

  test("is typed into while the person types elsewhere", async () => {
    const around = (ui) => [<input key="note" id="note" />, <div key="ui">{ui}</div>];
    const Widget = muiDate({ format: "MMMM D, YYYY" });
    const { expectValue } = mountWidget(Widget, { initial: "2024-01-31", around });
    byId("note").focus();
    await expectValue({ text: "2025-03-15" }, "2025-03-15");
    await userEvent.keyboard("a");
    expect(byId("note").value).toBe("a");
  });

  test("fails when the app refuses the date", async () => {
    const { expectFailure } = mountWidget(muiDate(), {
      initial: "2024-01-31",
      accepts: () => false,
    });
    await expectFailure({ text: "2025-03-15" }, 'still shows "2024-01-31"');
  });

  test.each([
    [{ readOnly: true }, "is read-only"],
    [{ disabled: true }, "is disabled"],
  ])("with %j is unavailable", async (props, cause) => {
    const { expectFailure } = mountWidget(muiDate(props), { initial: "2024-01-31" });
    await expectFailure({ text: "2025-03-15" }, cause, "ACTION_UNAVAILABLE");
  });
});

describe.each([
  ["react-imask", widgets.imask],
  ["@react-input/mask", widgets.inputMask],
])("%s", (_, masked) => {
  test("formats a phone number, and keeps it when other text does not fit", async () => {
    const { expectValue, expectFailure } = mountWidget(masked("(000) 000-0000"), {
      initial: "(212) 555-0100",
    });
    expect(await expectValue({ text: "5550102030" }, "(555) 010-2030")).toEqual({
      shows: "(555) 010-2030",
    });
    expect(await expectValue({ text: "(555) 010-9999" }, "(555) 010-9999")).toBeUndefined();
    await expectFailure(
      { text: "+1 415 555 0199" },
      'It showed "(141) 555-5019", so its old value "(555) 010-9999" was put back',
    );
    await expectFailure({ text: "call me" }, "did not accept the value");
    await expectValue({ text: "" }, "");
  });

  test("keeps a country code that is part of the mask", async () => {
    const { expectValue, expectFailure } = mountWidget(masked("+1 (000) 000-0000"), {
      initial: "",
    });
    await expectValue({ text: "4155550199" }, "+1 (415) 555-0199");
    await expectFailure({ text: "call me" }, "did not accept the value");
  });

  test("formats a card number without giving it away", async () => {
    const declared = { initial: "", sensitive: ["text"] };
    const { expectValue, expectFailure, executor } = mountWidget(
      masked("0000 0000 0000 0000"),
      declared,
    );
    await expectValue({ text: "4242424242424242" }, "4242 4242 4242 4242");
    await expectFailure({ text: "42424242424242429" }, "Its old value is still there");
    expect(JSON.stringify(executor.calls().map(({ receipt }) => receipt))).not.toContain("4242");
  });
});

test("Tiptap's document is replaced, and markup stays text", async () => {
  const { expectValue } = mountWidget(widgets.Tiptap, { initial: "<p>One</p><p>Two</p>" });
  expect(
    await expectValue({ text: "<b>Tea</b>" }, "<p>&lt;b&gt;Tea&lt;/b&gt;</p>"),
  ).toBeUndefined();
  expect(await expectValue({ text: "Tea\nMilk" }, "<p>Tea</p><p>Milk</p>")).toBeUndefined();
  await expectValue({ text: "" }, "<p></p>");
});
