import { useState } from "react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { byId, succeededAtLowFidelity, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { failedAfterRun, refused, succeeded } from "../../support/receipts.ts";
import { isChromium } from "./protocol.ts";

const POINTER = ["over", "enter", "move", "down", "up", "out", "leave"].flatMap((it) => [
  `pointer${it}`,
  `mouse${it}`,
]);
const COMPARED = "button buttons detail key code keyCode cancelable bubbles composed".split(" ");
const OTHERS =
  "click focus focusin blur focusout keydown keypress keyup beforeinput input change submit";

/** The events that `act` causes, starting with the pointer and the focus on `#start`. */
async function eventsOf(container, act, { realPointer }) {
  const events = [];
  const listening = new AbortController();
  for (const type of [...POINTER, ...OTHERS.split(" ")]) {
    function note(event) {
      // The real pointer also crosses whatever is rendered beneath it.
      if (POINTER.includes(type) && event.isTrusted !== realPointer) return;
      events.push([type, event.target.id, ...COMPARED.map((name) => event[name])].join());
    }
    container.addEventListener(type, note, { capture: true, signal: listening.signal });
  }
  await act();
  listening.abort();
  return isChromium ? events : commonPartOf(events);
}

/** Our events follow Chromium's. Engines differ in their details, and in how the pointer arrives. */
function commonPartOf(events) {
  const named = events.map((event) => event.split(",", 2).join());
  const isArrival = (event) => /^(pointer|mouse)(over|enter|out|leave|move),/.test(event);
  const crossings = named.filter((event) => isArrival(event) && !event.includes("move,"));
  return [...crossings.toSorted(), ...named.filter((event) => !isArrival(event))];
}

const prevent = (event) => event.preventDefault();

inBothModes((mount) => {
  /** The events that a person's input and a call cause, each on a fresh page, after a click on another field. */
  async function bothWays(ui, byPerson, args) {
    const page = (
      <>
        <Tool id="start" as="input" tool={{ action: "click" }} />
        {ui}
      </>
    );
    const first = mount(page);
    await userEvent.click(byId("start"));
    if (args) byId("it").focus();
    const real = await eventsOf(first.container, () => byPerson(byId("it")), { realPointer: true });
    first.unmount();
    const { container, executor } = mount(page);
    await executor.call("start");
    if (args) byId("it").focus();
    expect(real.length).toBeGreaterThan(1);
    const ours = await eventsOf(container, () => executor.call("it", args), { realPointer: false });
    return { ours, real };
  }

  test.each([
    ["a button", { children: "Go" }],
    ["a checkbox", { as: "input", type: "checkbox" }],
    ["something that takes no focus", { as: "span", children: "Go" }],
    ["a button that prevents pointerdown", { children: "Go", onPointerDown: prevent }],
    ["a button that prevents mousedown", { children: "Go", onMouseDown: prevent }],
  ])("a click on %s sends the events of a real one", async (_, props) => {
    const { ours, real } = await bothWays(<Tool id="it" {...props} />, (it) => userEvent.click(it));
    expect(ours).toEqual(real);
  });

  test("a hover sends the events of a real one", async () => {
    const { ours, real } = await bothWays(
      <Tool id="it" tool={{ action: "hover" }}>
        Go
      </Tool>,
      (it) => userEvent.hover(it),
    );
    expect(ours).toEqual(real);
  });

  test.each([
    ["a", "a", { as: "input" }],
    ["Enter", "{Enter}", { as: "textarea" }],
    [
      "Backspace",
      "{Backspace}",
      { as: "input", defaultValue: "ab", onFocus: ({ target }) => target.setSelectionRange(2, 2) },
    ],
    ["ArrowDown", "{ArrowDown}", { as: "input" }],
  ])("pressing %s sends the events of a real key", async (key, keys, props) => {
    const { ours, real } = await bothWays(
      <Tool id="it" tool={{ action: "press" }} {...props} />,
      () => userEvent.keyboard(keys),
      { key },
    );
    expect(ours).toEqual(real);
  });

  test.each([
    ["input", "text"],
    ["textarea", "text"],
    ["select", "value"],
  ])("React's state follows a controlled %s that is filled, then emptied", async (as, name) => {
    function Field() {
      const [value, setValue] = useState("tea");
      const options = ["tea", "milk", ""].map((it) => <option key={it}>{it}</option>);
      return (
        <>
          <Tool id="it" as={as} value={value} onChange={({ target }) => setValue(target.value)}>
            {as === "select" ? options : undefined}
          </Tool>
          <output id="state">{value}</output>
        </>
      );
    }
    const { executor } = mount(<Field />);
    for (const text of ["milk", ""]) {
      expect(await executor.call("it", { [name]: text })).toEqual(succeeded("it"));
      expect([byId("state").textContent, byId("it").value]).toEqual([text, text]);
    }
  });

  test("an editable element's text is replaced, and markup stays text", async () => {
    const { executor } = mount(<Tool id="it" as="div" contentEditable />);
    for (const text of ["tea", "<b>milk</b>", ""]) {
      expect(await executor.call("it", { text })).toEqual(succeeded("it"));
      expect(byId("it").textContent).toBe(text);
    }
  });

  test.each([
    [{ type: "number" }, 'input#it, an input of type "number", cannot hold this text'],
    [{ maxLength: 3 }, "input#it takes at most 3 characters"],
  ])(
    "text that a field (%j) cannot hold is refused, and nothing is typed",
    async (props, cause) => {
      const { executor } = mount(<Tool id="it" as="input" defaultValue="1" {...props} />);
      expect(await executor.call("it", { text: "milk" })).toEqual(
        refused("it", "INVALID_PARAMS", `text: ${cause}. It still shows "1".`),
      );
      expect(byId("it").value).toBe("1");
    },
  );

  test.each([
    ["form", undefined],
    ["send", undefined],
    ["enter", { key: "Enter" }],
  ])("submitting through #%s heeds native validation", async (id, args) => {
    const onSubmit = vi.fn(prevent);
    const { executor } = mount(
      <Tool id="form" as="form" onSubmit={onSubmit}>
        <Tool id="name" as="input" aria-label="Name" required />
        <Tool id="enter" as="input" tool={{ action: "press" }} />
        <Tool id="send">Send</Tool>
      </Tool>,
    );
    const cause = `The action threw: The form was not submitted. input#name "Name": ${byId("name").validationMessage.replace(/\.?$/, ".")}`;
    expect(await executor.call(id, args)).toEqual(failedAfterRun(id, "EXECUTION_FAILED", cause));
    expect(onSubmit).not.toHaveBeenCalled();
    await executor.call("name", { text: "Ada" });
    expect(await executor.call(id, args)).toEqual(succeeded(id));
    expect(onSubmit.mock.calls.map(([event]) => event.nativeEvent.submitter.id)).toEqual(["send"]);
  });

  test("Space and Enter press a button once, and a made-up key presses nothing", async () => {
    const onClick = vi.fn();
    const { executor } = mount(
      <Tool id="it" tool={{ action: "press" }} onClick={onClick}>
        Go
      </Tool>,
    );
    const codes = [];
    for (const key of ["Space", "Enter", "Return"])
      codes.push((await executor.call("it", { key })).error?.code);
    expect(codes).toEqual([undefined, undefined, "INVALID_PARAMS"]);
    expect(onClick).toHaveBeenCalledTimes(2);
  });

  test("a control that unmounts in mid-click is a success if its expectation holds", async () => {
    const gone = { desc: "Gone", check: () => !byId("it") };
    function Toast() {
      const [shown, setShown] = useState(true);
      return (
        shown && (
          <Tool id="it" tool={{ expect: gone }} onPointerDown={() => setShown(false)}>
            Go
          </Tool>
        )
      );
    }
    expect(await mount(<Toast />).executor.call("it")).toEqual(
      succeeded("it", {
        expect: "Gone",
        changed: { observed: true, actions: { added: [], removed: ["it"] } },
      }),
    );
  });

  test("a click leaves the focus in the person's chat", async () => {
    const { executor } = mount(
      <>
        <Tool id="save">Save</Tool>
        <Tool id="card" as="div">
          Card
        </Tool>
        <input id="chat" data-surehand-ui />
      </>,
    );
    await userEvent.click(byId("chat"));
    expect(await executor.call("save")).toEqual(succeeded("save"));
    expect(await executor.call("card")).toEqual(succeededAtLowFidelity("card"));
    expect(document.activeElement).toBe(byId("chat"));
  });
});
