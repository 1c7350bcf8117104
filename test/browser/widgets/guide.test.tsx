import { useElementTool, useFormTool, useGuide, useRecords } from "surehand/react";
import { expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { byId, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";

const outlined = () =>
  document
    .getAnimations()
    .filter(({ id }) => id === "surehand-highlight")
    .map(({ effect }) => effect.target.id);

function isInView(id) {
  const { top, bottom } = byId(id).getBoundingClientRect();
  return top >= 0 && bottom <= innerHeight;
}

function Guide() {
  useGuide();
  return null;
}

const TASKS = [
  { id: "1", text: "Buy milk" },
  { id: "2", text: "Call Ann" },
  { id: "3", text: "Call Ann" },
];

function Done({ id }) {
  const ref = useElementTool({ id: "finish", record: id, desc: "Finish a task." });
  return <input ref={ref} id={`done-${id}`} type="checkbox" aria-label="Done" />;
}

function Tasks({ hasControls }) {
  useRecords(TASKS, { type: "task", label: (it) => it.text, fields: ({ text }) => ({ text }) });
  return (
    <ul>
      {TASKS.map(({ id, text }) => (
        <li key={id} id={`row-${id}`} style={{ marginTop: 2000 }}>
          {hasControls && <Done id={id} />}
          {text}
        </li>
      ))}
    </ul>
  );
}

function Profile() {
  return (
    <form id="form" ref={useFormTool({ id: "edit", desc: "Edit the profile." })}>
      <input id="city" name="city" aria-label="City" />
    </form>
  );
}

inBothModes((mount) => {
  function start(ui) {
    const app = mount(
      <>
        <Guide />
        {ui}
      </>,
    );
    return { ...app, point: (args) => app.executor.call("point_at", args) };
  }

  test("point_at scrolls to a control and outlines it, with no click and no change of focus", async () => {
    const onClick = vi.fn();
    const { point } = start(
      <>
        <input id="typing" aria-label="Typing" />
        <Tool id="export" onClick={onClick} style={{ display: "block", marginTop: 3000 }}>
          Export
        </Tool>
      </>,
    );
    byId("typing").focus();
    expect(await point({ action: "export" })).toMatchObject({
      ok: true,
      data: { outlined: "control" },
    });
    expect([outlined(), isInView("export")]).toEqual([["export"], true]);
    expect(onClick).not.toHaveBeenCalled();
    expect(document.activeElement.id).toBe("typing");
  });

  test("the outline ends with the next one, with the person's click in the app, and on unmount", async () => {
    const { point, rerender } = start(
      <>
        <Tool id="one">One</Tool>
        <Tool id="two">Two</Tool>
        <button id="chat" data-surehand-ui="">
          Chat
        </button>
      </>,
    );
    await point({ action: "one" });
    await point({ action: "two" });
    await userEvent.click(byId("chat"));
    expect(outlined()).toEqual(["two"]);
    await userEvent.click(byId("one"));
    expect(outlined()).toEqual([]);
    await point({ action: "one" });
    rerender(<Tool id="one">One</Tool>);
    await expect.poll(outlined).toEqual([]);
  });

  test.for([
    [true, { action: "finish", record: "3" }, "done-3"],
    [true, { action: "finish" }, "done-1"],
    [true, { record: "3" }, "row-3"],
    [false, { record: "1", type: "task" }, "row-1"],
  ])("with controls in the rows: %s, %j shows %s", async ([hasControls, args, id]) => {
    const { point } = start(<Tasks hasControls={hasControls} />);
    expect(await point(args)).toMatchObject({ ok: true });
    expect([outlined(), isInView(id)]).toEqual([[id], true]);
  });

  test("a form, one of its fields and a disabled button can be pointed at", async () => {
    const { point } = start(
      <>
        <Profile />
        <Tool id="off" disabled style={{ pointerEvents: "none" }}>
          Off
        </Tool>
      </>,
    );
    const shown = [];
    for (const args of [{ action: "edit" }, { action: "edit", field: "city" }, { action: "off" }]) {
      await point(args);
      shown.push(...outlined());
    }
    expect(shown).toEqual(["form", "city", "off"]);
  });

  test.for([
    [{}, "Give an action, a record or both"],
    [{ action: "nothing" }, 'no tool "nothing"'],
    [{ action: "point_at" }, "has no control on the page"],
    [{ action: "hidden" }, "The control is hidden"],
    [{ action: "under" }, "The control is covered"],
    [{ action: "edit", field: "age" }, 'no field "age"'],
    [{ record: "9" }, 'no record "9"'],
    [{ record: "2" }, 'It is not known where the page shows record "2"'],
  ])("%j fails and outlines nothing", async ([args, message]) => {
    const { point } = start(
      <>
        <Tool id="hidden" hidden />
        <div style={{ position: "relative" }}>
          <Tool id="under">Under</Tool>
          <div style={{ position: "absolute", inset: 0 }} />
        </div>
        <Profile />
        <Tasks />
      </>,
    );
    expect((await point(args)).error.message).toContain(message);
    expect(outlined()).toEqual([]);
  });
});
