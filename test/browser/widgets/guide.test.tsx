import { Assistant } from "surehand/assistant";
import { useElementTool, useFormTool, useGuide, useRecords } from "surehand/react";
import { expect, onTestFinished, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { hostOf } from "../../../src/core/host.ts";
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

/** Only the rows with these ids are rendered, as in a virtual list. */
function Orders({ rendered }) {
  const orders = [
    { id: "a", name: "Tea", buyer: "Ann", total: 5 },
    { id: "b", name: "Tea", buyer: "Bo", total: 7 },
    { id: "c", name: "Tea", buyer: "Bo", total: 7 },
  ];
  const [label, fields] = [(it) => it.name, ({ buyer, total }) => ({ buyer, total })];
  useRecords(orders, { type: "order", label, fields });
  useRecords([{ id: "ann", name: "Ann" }], { type: "customer", label, fields });
  return (
    <table>
      <tbody>
        {orders
          .filter(({ id }) => rendered.includes(id))
          .map(({ id, name, buyer, total }) => (
            <tr key={id} id={id}>
              <td>{name}</td>
              <td>{buyer}</td>
              <td>{total}</td>
            </tr>
          ))}
      </tbody>
    </table>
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
    scrollTo(0, 0);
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
      data: { outlined: "control", name: "Export" },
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

  test("the outline stays while the person tabs to it, and ends with Escape or a prompt", async () => {
    const { point, executor } = start(<Tool id="one">One</Tool>);
    await point({ action: "one" });
    await userEvent.tab();
    expect(outlined()).toEqual(["one"]);
    byId("one").focus();
    await userEvent.keyboard("{Escape}");
    expect(outlined()).toEqual([]);

    await point({ action: "one" });
    executor.register({ id: "wipe", desc: "Wipe.", kind: "danger", run() {} });
    executor.onConfirm(({ decline }) => decline());
    await executor.call("wipe");
    expect(outlined()).toEqual([]);
  });

  test.for([
    [["a", "b"], "a", ["a"]],
    [["a"], "b", []],
    [["b"], "c", []],
    [["a"], "ann", []],
  ])("with the rows %j rendered, record %s shows %j", async ([rendered, record, ids]) => {
    const { point } = start(<Orders rendered={rendered} />);
    expect([(await point({ record })).ok, outlined()]).toEqual([ids.length > 0, ids]);
  });

  test("a row in a scrolling list is outlined on its inside, where the list cuts nothing off", async () => {
    const { point } = start(
      <div style={{ height: 200, overflow: "auto", marginTop: 3000 }}>
        <Tasks />
      </div>,
    );
    await point({ record: "1" });
    expect([isInView("row-1"), getComputedStyle(byId("row-1")).outlineOffset]).toEqual([
      true,
      "-3px",
    ]);
  });

  test("the page does not move for a control that is in view, in whichever row", async () => {
    const { point } = start(<Tasks hasControls />);
    byId("done-2").scrollIntoView();
    scrollBy(0, -50);
    const before = scrollY;
    await point({ action: "finish" });
    expect([outlined(), scrollY]).toEqual([["done-2"], before]);
  });

  test("a control that shows only under the pointer is shown for as long as its outline", async () => {
    const { point } = start(
      <>
        <span id="buttons" style={{ opacity: 0 }}>
          <Tool id="remove">Remove</Tool>
        </span>
        <span id="picture">
          <Tool as="input" id="agree" type="checkbox" style={{ opacity: 0 }} />
        </span>
      </>,
    );
    await point({ action: "remove" });
    expect(getComputedStyle(byId("buttons")).opacity).toBe("1");
    await point({ action: "agree" });
    expect([outlined(), getComputedStyle(byId("buttons")).opacity]).toEqual([["picture"], "0"]);
  });

  test("on a phone, the chat moves off a control that cannot scroll from under it", async () => {
    await page.viewport(390, 700);
    onTestFinished(() => page.viewport(1000, 700));
    const { point } = start(
      <>
        <Tool id="tab" style={{ position: "fixed", bottom: 0 }}>
          Settings
        </Tool>
        <Assistant api="/chat" defaultOpen />
      </>,
    );
    await expect.element(page.getByRole("textbox")).toBeVisible();
    expect((await point({ action: "tab" })).ok).toBe(true);
    const { x, y } = byId("tab").getBoundingClientRect();
    expect(document.elementFromPoint(x + 5, y + 5).id).toBe("tab");
  });

  test("a record that the policy withholds is not named", async () => {
    const { executor } = start(<Tasks hasControls />);
    hostOf(executor).page.policies.add(({ args }) =>
      args.type === "task" ? { deny: "No" } : "allow",
    );
    for (const args of [{ record: "1" }, { action: "finish", record: "1" }]) {
      const receipt = await executor.call("point_at", args, { caller: "assistant" });
      expect(JSON.stringify(receipt)).not.toMatch(/milk|Done/);
    }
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
    [{ action: "faded" }, "The control is hidden"],
    [{ action: "drawer" }, "The control is covered, or out of sight"],
    [{ action: "under" }, "The control is covered"],
    [{ action: "edit", field: "age" }, 'no field "age"'],
    [{ record: "9" }, 'no record "9"'],
    [{ record: "2" }, 'It is not known where the page shows record "2"'],
  ])("%j fails and outlines nothing", async ([args, message]) => {
    const { point } = start(
      <>
        <Tool id="hidden" hidden />
        <Tool id="faded" style={{ opacity: 0, pointerEvents: "none" }} />
        <Tool id="drawer" style={{ position: "fixed", left: -200, pointerEvents: "none" }} />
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
