import { Autocomplete, Checkbox, MenuItem, Slider, TextField } from "@mui/material";
import { DatePicker, Input, InputNumber, Radio, Select, Switch } from "antd";
import { createPortal } from "react-dom";
import { Devtools } from "surehand/devtools";
import { useElementTool, useFormTool, usePages } from "surehand/react";
import { findUndeclared } from "surehand/testing";
import { expect, onTestFinished, test } from "vitest";
import { page } from "vitest/browser";
import * as z from "zod";
import { byId, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";

function Form({ tool, children }) {
  return <form ref={useFormTool({ id: "save", desc: "Save.", ...tool })}>{children}</form>;
}

function Pages() {
  const pages = ["/orders/:id", location.pathname].map((path) => ({ path, desc: "A page" }));
  usePages({ current: "/", open() {}, pages });
  return null;
}

const Card = (props) => <div {...props}>Card</div>;

const OPTIONS = [{ value: "a" }, { value: "b" }];
const WIDGETS = {
  "MUI's select": (
    <TextField select label="Kind" defaultValue="a">
      <MenuItem value="a">A</MenuItem>
    </TextField>
  ),
  "MUI's autocomplete": (
    <Autocomplete options={["a"]} renderInput={(it) => <TextField {...it} label="Tag" />} />
  ),
  "MUI's checkbox": <Checkbox name="agreed" />,
  "MUI's slider": <Slider aria-label="Volume" name="volume" />,
  "Ant Design's select": <Select aria-label="Kind" options={OPTIONS} />,
  "Ant Design's number": <InputNumber aria-label="Count" />,
  "Ant Design's date": <DatePicker aria-label="Due" />,
  "Ant Design's switch": <Switch aria-label="On" />,
  "Ant Design's code boxes": <Input.OTP aria-label="Code" length={4} />,
};

inBothModes((mount) => {
  const idsOf = (ui, root) => findUndeclared(mount(ui).executor, root?.()).map(({ id }) => id);

  test("the visible controls without an action are listed, and no others", () => {
    const ui = (
      <>
        <Tool id="declared">
          <span>Declared</span>
        </Tool>
        <button id="plain">Plain</button>
        <button id="disabled" disabled>
          Disabled
        </button>
        <button hidden>Hidden</button>
        <input type="hidden" />
        <Card id="card" onClick={() => {}} style={{ cursor: "pointer" }} />
        <Card onClick={() => {}} />
        <Tool as="input" id="small" type="radio" name="size" />
        <input id="large" type="radio" name="size" />
        <Devtools defaultOpen />
      </>
    );
    expect(idsOf(ui)).toEqual(["plain", "disabled", "card", "large"]);
  });

  test("a form tool covers its fields and its submit button, but not what it may not set", () => {
    const ui = (
      <Form tool={{ omit: ["role"] }}>
        <input name="name" />
        <input id="role" name="role" />
        <input id="password" name="password" type="password" />
        <input type="checkbox" name="days" value="mon" />
        <input type="checkbox" name="days" value="tue" />
        <Radio.Group name="size" options={["S", "M"]} />
        <button>Save</button>
        <button id="cancel" type="button">
          Cancel
        </button>
      </Form>
    );
    expect(idsOf(ui)).toEqual(["role", "password", "cancel"]);
  });

  test("an element tool on a form covers its fields only if it has a run with params", () => {
    function Add(tool) {
      return (
        <form ref={useElementTool({ desc: "Add.", ...tool })}>
          <input id={`${tool.id}-text`} />
          <button>Add</button>
        </form>
      );
    }
    const ui = (
      <>
        <Add id="add" params={z.object({ text: z.string() })} run={() => {}} />
        <Add id="submit" />
      </>
    );
    expect(idsOf(ui)).toEqual(["submit-text"]);
  });

  test("usePages covers the links to its pages", () => {
    const ui = (
      <>
        <Pages />
        <a href="/orders/7">Order</a>
        <a href="#/orders/7">Order</a>
        <a id="unlisted" href="/settings">
          Settings
        </a>
        <a id="elsewhere" href="https://shop.example/orders/7">
          Shop
        </a>
        {/* oxlint-disable-next-line jsx-a11y/anchor-is-valid -- many apps have such a link */}
        <a id="button" href="#">
          Archive
        </a>
        <a id="file" href="/orders/7" download>
          Download
        </a>
      </>
    );
    expect(idsOf(ui)).toEqual(["unlisted", "elsewhere", "button", "file"]);
  });

  test("controls are found in portals, shadow roots, trees and toolbars, and behind a label", () => {
    const host = document.body.appendChild(document.createElement("div"));
    onTestFinished(() => host.remove());
    const ui = (
      <>
        {createPortal(<button id="shadow">Shadow</button>, host.attachShadow({ mode: "open" }))}
        <div id="folder" role="treeitem" aria-selected={false}>
          Folder
        </div>
        <label>
          Upload <input id="upload" type="file" hidden />
        </label>
        <div>
          <Tool as="input" id="search" />
          <div role="toolbar">
            <button id="bold" tabIndex={-1}>
              Bold
            </button>
          </div>
        </div>
        <div>
          <Tool as="input" id="done" type="checkbox" />
          <button id="edit" tabIndex={-1}>
            Edit
          </button>
        </div>
      </>
    );
    expect(idsOf(ui)).toEqual(["shadow", "folder", "upload", "bold", "edit"]);
  });

  test("a control's label, its parts and a menu that has faded out are not listed", () => {
    const pointer = { onClick() {}, style: { cursor: "pointer" } };
    const ui = (
      <>
        <label htmlFor="agree" {...pointer}>
          Agree
        </label>
        <Tool as="input" id="agree" type="checkbox" />
        <Tool id="send">
          <Card {...pointer} />
        </Tool>
        <div style={{ opacity: 0, pointerEvents: "none" }}>
          <button>Faded</button>
        </div>
      </>
    );
    expect(idsOf(ui)).toEqual([]);
  });

  test("the options of an open select are part of it", async () => {
    const { executor } = mount(<Select open id="kind" aria-label="Kind" options={OPTIONS} />);
    await expect.element(page.getByTitle("b", { exact: true })).toBeVisible();
    expect(findUndeclared(executor).map(({ id }) => id)).toEqual(["kind"]);
  });

  test("root narrows the search, and anything else in its place is refused", () => {
    const ui = (
      <>
        <button>Outside</button>
        <div id="root">
          <button id="inside">Inside</button>
        </div>
      </>
    );
    expect(idsOf(ui, () => byId("root"))).toEqual(["inside"]);
    expect(() => idsOf(null, () => "#root")).toThrow("`root` must be an element");
  });

  test.for(Object.keys(WIDGETS))("%s counts once, and not inside a declared form", (name) => {
    const { executor, rerender } = mount(WIDGETS[name]);
    expect(findUndeclared(executor)).toHaveLength(1);
    rerender(<Form>{WIDGETS[name]}</Form>);
    expect(findUndeclared(executor)).toEqual([]);
  });
});
