// @vitest-environment jsdom
import { useState } from "react";
import { useElementTool, usePlingTool, useRecords } from "surehand/react";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { inBothModes } from "../react/harness.tsx";
import { recordsChanged, refused, row, succeeded, unavailable } from "../support/receipts.ts";
import { byId, listed, succeededAtLowFidelity, Tool } from "./tools.tsx";

test("usePlingTool is the same hook", () => expect(usePlingTool).toBe(useElementTool));

inBothModes((mount) => {
  test.each([
    ["a button", {}, "click", "high"],
    ["a link", { as: "a", href: "#top" }, "click", "high"],
    ["a checkbox", { as: "input", type: "checkbox" }, "click", "high"],
    ["an input", { as: "input" }, "fill", "high"],
    ["a textarea", { as: "textarea" }, "fill", "high"],
    ["an editable div", { as: "div", contentEditable: true }, "fill", "high"],
    ["a select", { as: "select", children: <option>a</option> }, "select", "high"],
    ["a form", { as: "form", children: <input /> }, "submit", "high"],
    ["a wrapper of one control", { as: "div", children: <input /> }, "fill", "auto"],
    [
      "a wrapper of two",
      { as: "div", children: [<input key="1" />, <input key="2" />] },
      "click",
      "low",
    ],
    ["a plain div", { as: "div" }, "click", "low"],
    ["a div with a run", { as: "div", tool: { run() {} } }, "click", "high"],
    [
      "a div that states both",
      { as: "div", tool: { action: "hover", fidelity: "high" } },
      "hover",
      "high",
    ],
  ])("%s is listed with its primitive and fidelity", (_, props, primitive, fidelity) => {
    const { executor } = mount(<Tool id="it" {...props} />);
    expect(listed(executor, "it")).toMatchObject({ primitive, fidelity, available: true });
  });

  test("without layout a control is clicked, and low fidelity is a warning", async () => {
    const onClick = vi.fn();
    const { executor } = mount(
      <Tool id="card" as="div" onClick={onClick} style={{ position: "fixed", top: -999 }} />,
    );
    expect(await executor.call("card")).toEqual(succeededAtLowFidelity("card"));
    expect(onClick).toHaveBeenCalledOnce();
  });

  test.each([
    ["is hidden", <Tool key="" id="it" hidden />],
    ["is disabled", <Tool key="" id="it" disabled />],
    [
      'is behind the modal div "Terms"',
      <>
        <Tool id="it" />
        <div aria-modal aria-label="Terms" />
      </>,
    ],
  ])("without layout a control that %s is still refused", async (cause, ui) => {
    expect(await mount(ui).executor.call("it")).toEqual(unavailable("it", `button#it ${cause}`));
  });

  test("a target picks the inner control", async () => {
    const clicked = [];
    const { executor } = mount(
      <Tool
        id="card"
        as="div"
        tool={{ target: ".remove" }}
        onClick={({ target }) => clicked.push(target.textContent)}
      >
        <button>Edit</button>
        <button className="remove">Remove</button>
      </Tool>,
    );
    expect(listed(executor, "card")).toMatchObject({ target: 'button "Remove"', fidelity: "high" });
    expect(await executor.call("card")).toEqual(succeeded("card"));
    expect(clicked).toEqual(["Remove"]);
  });

  test.each([
    [{ target: "[[" }, 'The target "[[" inside button#it is not a valid selector'],
    [{ target: ".gone" }, 'The target ".gone" inside button#it matches nothing'],
    [{ target: ".gone", run() {} }, 'The target ".gone" inside button#it matches nothing'],
    [{ action: "fill" }, "button#it takes no text"],
    [{ action: "select" }, "button#it has no options to select"],
    [{ action: "submit" }, "button#it belongs to no form"],
    [
      { action: "drag" },
      "Its `action` must be one of click, fill, select, press, hover, submit, check",
    ],
  ])("%j is refused with its cause, and the element is left alone", async (tool, cause) => {
    const touched = vi.fn();
    const { executor } = mount(
      <Tool id="it" tool={tool} onClick={touched} onFocus={touched} onPointerOver={touched} />,
    );
    expect(await executor.call("it", { text: "a" })).toEqual(unavailable("it", cause));
    expect(touched).not.toHaveBeenCalled();
  });

  test("a run replaces the interaction, and takes the primitive's argument or its own", async () => {
    const onFocus = vi.fn();
    const run = (args) => args;
    const { executor } = mount(
      <>
        <Tool id="search" as="input" tool={{ run }} onFocus={onFocus} />
        <Tool id="add" tool={{ run, params: z.object({ count: z.number() }) }} onFocus={onFocus} />
      </>,
    );
    expect(await executor.call("search", { text: "a" })).toEqual(
      succeeded("search", { data: { text: "a" } }),
    );
    expect(await executor.call("add", { count: 2 })).toEqual(
      succeeded("add", { data: { count: 2 } }),
    );
    expect([onFocus.mock.calls, byId("search").value]).toEqual([[], ""]);
  });

  test("a select lists the options that can be chosen now, and refuses any other", async () => {
    const onChange = vi.fn();
    const sizes = (extra) => (
      <Tool id="size" as="select" onChange={onChange}>
        <option value="s">Small</option>
        <option disabled>m</option>
        {extra}
      </Tool>
    );
    const { executor, rerender } = mount(sizes());
    const schema = () => listed(executor, "size").inputSchema.properties.value;
    expect(schema()).toEqual({ type: "string", enum: ["s"], description: '"s": Small' });
    rerender(sizes(<option>l</option>));
    expect(schema().enum).toEqual(["s", "l"]);
    expect(await executor.call("size", { value: "m" })).toEqual(
      refused("size", "INVALID_PARAMS", 'value: expected one of ["s","l"].'),
    );
    expect(onChange).not.toHaveBeenCalled();
  });

  test.each([{ type: "password" }, { autoComplete: "current-password" }])(
    "a password (%j) reaches its field, and no listing, actor or receipt",
    async (props) => {
      const seen = [];
      const inspect = ({ snapshot, event }) => seen.push(snapshot?.context, event);
      const { executor } = mount(<Tool id="secret" as="input" {...props} />, { inspect });
      const receipt = await executor.call("secret", { text: "hunter2" });
      expect([receipt, byId("secret").value]).toEqual([succeeded("secret"), "hunter2"]);
      expect(JSON.stringify(seen)).toContain('"text":');
      expect(JSON.stringify([seen, executor.describe(), executor.calls()])).not.toContain(
        "hunter2",
      );
    },
  );

  test("a mask is not typed as a password", async () => {
    const { executor } = mount(<Tool id="secret" as="input" type="password" defaultValue="old" />);
    const { error } = await executor.call("secret", { text: "[masked]" });
    expect([error.code, byId("secret").value]).toEqual(["INVALID_PARAMS", "old"]);
  });

  test("the ref is stable, and a call does not re-render its component", async () => {
    const refs = [];
    function Save() {
      const ref = useElementTool({ id: "save", desc: "save" });
      refs.push(ref);
      return <button ref={ref}>Save</button>;
    }
    const { executor, rerender } = mount(<Save />);
    const first = refs.at(-1);
    rerender(<Save />);
    const renders = refs.length;
    await executor.call("save");
    expect([refs.at(-1), refs.length]).toEqual([first, renders]);
  });

  test("a row that its own action unmounts is a success if the expectation holds", async () => {
    const gone = { desc: "Gone", check: ({ args, record }) => !record(args.record) };
    function List() {
      const [rows, setRows] = useState([{ id: "a" }, { id: "b" }]);
      useRecords(rows, { fields: () => ({}) });
      return rows.map(({ id }) => (
        <Tool
          key={id}
          id="remove"
          tool={{ record: id, expect: gone }}
          onClick={() => setRows(rows.filter((it) => it.id !== id))}
        />
      ));
    }
    expect(await mount(<List />).executor.call("remove", { record: "b" })).toEqual(
      succeeded(row("remove", "b"), {
        expect: "Gone",
        changed: recordsChanged({ removed: [{ id: "b" }] }),
      }),
    );
  });
});
