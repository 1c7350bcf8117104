import * as mui from "@mui/material";
import * as antd from "antd";
import { createElement, useState } from "react";
import { useElementTool, useFlow, useRecords } from "surehand/react";
import { describe, expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { byId, Tool } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";
import { answering, approve, SHOWS_STATUS, type } from "./person.ts";
import { json, openServer, send } from "./requests/server.ts";

// No tool's id or description here says that it saves, unless the test is about that.
const useButton = () => useElementTool({ id: "button", desc: "Press it." });
const useName = () => useElementTool({ id: "name", desc: "The name." });

function AntModal({ save, okText }) {
  const [form] = antd.Form.useForm();
  const [button, name] = [useButton(), useName()];
  const cancel = useElementTool({ id: "other", desc: "Press it." });
  return (
    <antd.Modal
      open
      transitionName=""
      maskTransitionName=""
      okText={okText}
      okButtonProps={{ ref: button }}
      cancelButtonProps={{ ref: cancel }}
      onOk={() => form.submit()}
    >
      <antd.Form form={form} onFinish={save} initialValues={{ name: "Ada", note: "Hi" }}>
        <div ref={name}>
          <antd.Form.Item name="name" label="Name" rules={[{ pattern: /^(?!bad$)/ }]}>
            <antd.Input />
          </antd.Form.Item>
        </div>
        <antd.Form.Item name="note" label="Note">
          <antd.Input />
        </antd.Form.Item>
      </antd.Form>
    </antd.Modal>
  );
}

function useFields() {
  const [values, setValues] = useState({ name: "Ada", note: "Hi" });
  const field = (id) => ({
    id,
    value: values[id],
    onChange: ({ target }) => setValues({ ...values, [id]: target.value }),
  });
  return [values, field];
}

function NoForm({ save, as: Box = "div", text = "Save", children }) {
  const [values, field] = useFields();
  return (
    <Box>
      <input ref={useName()} {...field("name")} />
      <input {...field("note")} />
      {children}
      <button ref={useButton()} type="button" onClick={() => save(values)}>
        {text}
      </button>
    </Box>
  );
}

function MuiDialog({ save }) {
  const [values, field] = useFields();
  return (
    <mui.Dialog open transitionDuration={0}>
      <mui.DialogContent>
        <mui.TextField ref={useName()} {...field("name")} />
        <mui.TextField {...field("note")} />
      </mui.DialogContent>
      <mui.DialogActions>
        <mui.Button>Cancel</mui.Button>
        <mui.Button ref={useButton()} onClick={() => save(values)}>
          Subscribe
        </mui.Button>
      </mui.DialogActions>
    </mui.Dialog>
  );
}

function Flow() {
  const steps = [{ action: "name", args: { text: "Flo" } }, { action: "button" }];
  useFlow({ id: "rename", desc: "Rename.", steps });
  return null;
}

async function mountEditor(Editor, props = {}, plan = {}) {
  const server = await openServer(plan);
  const [sent, answered] = [[], []];
  async function save(values) {
    sent.push(values);
    answered.push(await json(send("PUT", `${server.path}/people/1`)).catch(() => "refused"));
  }
  const executor = mountLive(
    <>
      <Editor save={save} {...props} />
      <Flow />
    </>,
  );
  await expect.poll(() => byId("note")?.checkVisibility()).toBe(true);
  return { executor, sent, answered, person: answering(executor) };
}

const SENT = [["sent", "note", "Hi th"]];

describe("a button that saves with no `submit` event", () => {
  test.each([
    ["the OK of an Ant Design dialog", AntModal, {}],
    ["such a button in a language that is not known", AntModal, { okText: "Tallenna" }],
    ["a button beside fields in no form", NoForm, {}],
    ["such a button in Chinese", NoForm, { text: "保 存" }],
    ["a plain button in a form", NoForm, { as: "form", text: "Valmis" }],
    ["a text button of an MUI dialog", MuiDialog, {}],
  ])("sends the person's typing only once they agree: %s", async (_, Editor, props) => {
    const { executor, sent, person } = await mountEditor(Editor, props);
    expect((await executor.call("rename")).error).toBeUndefined();
    await type("note", " th");
    expect((await executor.call("button")).ran).toBe(false);
    await executor.call("rename");
    expect([person.asked, sent.length]).toEqual([[SENT, SENT], 1]);

    person.answer = approve;
    expect((await executor.call("button")).error).toBeUndefined();
    expect((await executor.call("button")).error).toBeUndefined();
    expect([person.asked.length, sent[1]]).toEqual([3, { name: "Flo", note: "Hi th" }]);
  });

  test.each([
    ["the server refuses them", "Bo", 500],
    ["the form rejects them", "bad", "accept"],
  ])("leaves the values unsaved if %s", async (_, text, answer) => {
    const { executor, person } = await mountEditor(AntModal, {}, { "PUT /people/1": [answer] });
    await executor.call("name", { text });
    await type("note", " th");
    person.answer = approve;
    await executor.call("button");
    await executor.call("button");
    expect(person.asked).toEqual([SENT, SENT]);
  });

  test.runIf(SHOWS_STATUS).each([
    [AntModal, "OK"],
    [NoForm, "Save"],
    [MuiDialog, "Subscribe"],
  ])("saves when the person presses it (%#)", async (Editor, name) => {
    const { executor, answered } = await mountEditor(Editor);
    await type("note", " th");
    await page.getByRole("button", { name }).click();
    await expect.poll(() => answered).toHaveLength(1);
    await expect.poll(async () => (await executor.call("button")).ok).toBe(true);
  });

  test("is known by its tool's id, if it has only an icon", async () => {
    const children = <Tool id="save_contact">✓</Tool>;
    const { executor, person } = await mountEditor(NoForm, { text: "?", children });
    await type("note", " th");
    await executor.call("save_contact");
    expect(person.asked).toEqual([SENT]);
  });

  test("asks about the choices in widgets that are in no form", async () => {
    const children = (
      <>
        <antd.Select
          id="colour"
          style={{ width: 100 }}
          options={[{ value: "Red" }, { value: "Blue" }]}
        />
        <mui.TextField select name="size" label="Size" defaultValue="s">
          <mui.MenuItem value="s">Small</mui.MenuItem>
          <mui.MenuItem value="l">Large</mui.MenuItem>
        </mui.TextField>
        <label>
          <input type="checkbox" name="gift" /> A gift
        </label>
        <input id="pin" type="password" />
      </>
    );
    const { executor, person } = await mountEditor(NoForm, { children });
    await userEvent.click(byId("colour"));
    await page.getByTitle("Blue").click();
    await page.getByRole("combobox", { name: /Size/ }).click();
    await page.getByRole("option", { name: "Large" }).click();
    await page.getByText("A gift").click();
    await type("pin", "1234");
    await executor.call("button");
    expect(person.asked[0].map(([, ...rest]) => rest)).toEqual([
      ["colour", "Blue"],
      ["size", "Large"],
      ["gift", true],
      ["pin", undefined],
    ]);
  });
});

test("a Save button in the last of several cards asks about the fields of the others", async () => {
  const executor = mountLive(
    <>
      <div className="card">
        <input id="note" />
      </div>
      <div className="card">
        <input />
        <Tool id="button">Save</Tool>
      </div>
    </>,
  );
  await type("note", "Hi");
  expect((await executor.call("button")).error?.code).toBe("PERMISSION_DENIED");
});

test("Enter in a field that is in no form asks about what the person has typed there", async () => {
  const executor = mountLive(<Tool id="title" as="input" tool={{ action: "press" }} />);
  const person = answering(executor);
  await type("title", "Buy mi");
  expect((await executor.call("title", { key: "ArrowLeft" })).ok).toBe(true);
  await executor.call("title", { key: "Enter" });
  expect(person.asked).toEqual([[["sent", "title", "Buy mi"]]]);
});

test("a click asks before it changes the person's choice in a form", async () => {
  const executor = mountLive(
    <form>
      <Tool id="gift" as="input" type="checkbox" name="gift" />
      <Tool id="slow" as="input" type="radio" name="speed" value="slow" />
      <Tool id="fast" as="input" type="radio" name="speed" value="fast" />
      <button>Save</button>
    </form>,
  );
  const person = answering(executor);
  await userEvent.click(byId("gift"));
  await userEvent.click(byId("fast"));
  for (const id of ["gift", "slow", "fast"]) await executor.call(id);
  expect(person.asked).toEqual([[["lost", "gift", true]], [["lost", "speed", "fast"]]]);
});

test("a dialog's Cancel button asks before it discards the person's typing", async () => {
  const { executor, person } = await mountEditor(AntModal);
  await type("note", " th");
  await executor.call("other");
  expect(person.asked).toEqual([[["lost", "note", "Hi th"]]]);
});

describe("a click that does not send the typing asks nothing", () => {
  const other = (text, props = {}) => (
    <Tool id="other" type="button" {...props}>
      {text}
    </Tool>
  );
  const note = <input id="note" />;
  const editor = (
    <div>
      {note}
      <button>Save</button>
    </div>
  );

  /* oxlint-disable react/jsx-key -- these are no lists */
  test.each([
    ["beside a field", [note, other("Dark theme")]],
    ["beside Save", [note, other("Add a row"), <button>Save</button>]],
    [
      "in a form with a submit button",
      [
        <form>
          {note}
          {other("Help")}
          <button>Go</button>
        </form>,
      ],
    ],
    [
      "in a dialog with a Save button",
      [
        <div role="dialog">
          {editor}
          {other("Help")}
        </div>,
      ],
    ],
    ["on a menu's button", [note, other("Save as", { "aria-haspopup": "menu" })]],
    ["on a primary button above", [other("New order", { className: "btn-primary" }), note]],
    ["on a button that only begins like Cancel", [note, other("Cancel the order")]],
    [
      "in a list's row",
      [
        note,
        <ul>
          <li>{other("Save")}</li>
        </ul>,
      ],
    ],
    ["in another dialog", [editor, <div role="dialog">{other("Save")}</div>]],
    [
      "in another editor",
      [
        editor,
        <div>
          <input />
          {other("Save")}
        </div>,
      ],
    ],
    ["beside a search box", [<input id="note" placeholder="Search orders" />, other("Save")]],
  ])("%s", async (_, parts) => {
    const executor = mountLive(createElement("div", null, ...parts));
    await type("note", "Hi");
    expect((await executor.call("other")).error).toBeUndefined();
  });
});

describe("a call that names a field which is in no form", () => {
  test("asks before it replaces the person's text, unless it writes the same", async () => {
    const { executor, person } = await mountEditor(NoForm);
    await type("name", " Lo");
    expect((await executor.call("name", { text: "Bo" })).ran).toBe(false);
    expect((await executor.call("name", { text: "Ada Lo" })).ok).toBe(true);
    person.answer = approve;
    await executor.call("name", { text: "Bo" });
    await executor.call("name", { text: "Cy" });
    expect(person.asked).toEqual(Array(2).fill([["lost", "name", "Ada Lo"]]));
    expect(byId("name").value).toBe("Cy");
  });

  test("does not ask about a search, a checkbox, or text that its row already holds", async () => {
    function Row() {
      const [title, setTitle] = useState("Milk");
      useRecords([{ id: "1", title }], { fields: (it) => ({ title: it.title }) });
      const onChange = ({ target }) => setTitle(target.value);
      return <Tool id="title" as="input" tool={{ record: "1" }} {...{ value: title, onChange }} />;
    }
    const executor = mountLive(
      <>
        <Tool id="query" as="input" type="search" />
        <Tool id="done" as="input" type="checkbox" tool={{ action: "check" }} />
        <Row />
      </>,
    );
    await type("query", "a");
    await userEvent.click(byId("done"));
    await type("title", "!");
    for (const [id, args] of [
      ["query", { text: "b" }],
      ["done", { checked: false }],
      ["title", { record: "1", text: "Tea" }],
    ])
      expect((await executor.call(id, args)).error).toBeUndefined();
  });
});
