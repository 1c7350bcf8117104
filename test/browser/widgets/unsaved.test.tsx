import * as mui from "@mui/material";
import * as antd from "antd";
import { useEffect, useState } from "react";
import { useForm } from "react-hook-form";
import {
  ConfirmPrompt,
  confirmLabels,
  useAgentTool,
  useElementTool,
  useFlow,
  useFormTool,
  usePages,
  useRecords,
  useResource,
} from "surehand/react";
import { describe, expect, onTestFinished, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import * as z from "zod";
import { byId } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";
import { answering, approve, type } from "./person.ts";

const ADA = { name: "Ada", note: "Hi" };
const timeouts = { expect: 200 };

// Each form takes `name` and `note`, rejects the name "bad", and is reset when its record changes.

function PlainForm({ refs, values, save, children }) {
  const [isBad, setBad] = useState(false);
  function submit(event) {
    event.preventDefault();
    const sent = Object.fromEntries(new FormData(event.currentTarget));
    setBad(sent.name === "bad");
    if (sent.name !== "bad") return save(sent);
  }
  return (
    <form ref={refs.form} onSubmit={submit} key={JSON.stringify(values)}>
      <input
        ref={refs.name}
        id="name"
        name="name"
        aria-label="Name"
        aria-invalid={isBad}
        defaultValue={values.name}
      />
      <input id="note" name="note" aria-label="Note" defaultValue={values.note} />
      {children}
      <button ref={refs.button}>Save</button>
    </form>
  );
}

function HookForm({ refs, values, save }) {
  const { register, handleSubmit, formState } = useForm({ values });
  const name = register("name", { validate: (it) => it !== "bad" || "Not that" });
  return (
    <form ref={refs.form} onSubmit={handleSubmit(save)}>
      <span ref={refs.name}>
        <input id="name" aria-label="Name" {...name} />
      </span>
      <span>{formState.errors.name?.message}</span>
      <input id="note" aria-label="Note" {...register("note")} />
      <button ref={refs.button}>Save</button>
    </form>
  );
}

function AntForm({ refs, values, save, children }) {
  const [form] = antd.Form.useForm();
  useEffect(() => form.setFieldsValue(values), [form, values]);
  return (
    <antd.Form ref={refs.form} form={form} onFinish={save}>
      <div ref={refs.name}>
        <antd.Form.Item
          name="name"
          label="Name"
          rules={[{ pattern: /^(?!bad$)/, message: "Not that" }]}
        >
          <antd.Input />
        </antd.Form.Item>
      </div>
      <antd.Form.Item name="note" label="Note">
        <antd.Input />
      </antd.Form.Item>
      {children}
      <antd.Button ref={refs.button} htmlType="submit">
        Save
      </antd.Button>
    </antd.Form>
  );
}

function Editor({ Form, tool, save, hasRecord = true, children }) {
  const [values] = useState(ADA);
  // The person's own save counts only with evidence, such as this record.
  const [stored, store] = useState({ id: "1" });
  useRecords(hasRecord ? [stored] : [], {
    type: "stored",
    fields: ({ name, note }) => ({ name, note }),
  });
  function keep(sent) {
    if (hasRecord) store({ id: "1", ...sent });
    return save(sent);
  }
  const form = useFormTool({ id: "edit", desc: "Edit the contact.", ...tool });
  const draft = useFormTool({ id: "draft", desc: "Fill in.", submit: false });
  const name = useElementTool({ id: "fill_name", desc: "Fill in the name." });
  const button = useElementTool({ id: "click", desc: "Save." });
  const enter = useElementTool({ id: "enter", desc: "Press a key.", action: "press" });
  useAgentTool({ id: "fail", desc: "Fail.", run: () => Promise.reject(new Error("No")) });
  const fill = { action: "fill_name", args: { text: "Flo" } };
  useFlow({ id: "rename", desc: "Rename.", steps: [fill, { action: "click" }] });
  useFlow({ id: "broken", desc: "Fail.", steps: [fill, { action: "fail" }] });
  usePages({ current: "/edit", open() {}, pages: [{ path: "/edit", desc: "The form" }] });
  useEffect(() => {
    enter(byId("name"));
    if (!tool) draft(document.querySelector("form"));
  }, [enter, draft, tool]);
  return (
    <Form refs={{ form, name, button }} values={values} save={keep}>
      {children}
    </Form>
  );
}

function mountEditor(Form, props) {
  const saved = [];
  const executor = mountLive(<Editor Form={Form} save={(it) => void saved.push(it)} {...props} />, {
    timeouts,
  });
  const isUnsaved = async () => (await executor.call("read_page")).data.forms[0].unsaved;
  return { executor, saved, isUnsaved, person: answering(executor) };
}

const FORMS = [
  ["a plain form", PlainForm],
  ["react-hook-form", HookForm],
  ["Ant Design", AntForm],
];

describe.each(FORMS)("a submit of %s", (_, Form) => {
  test("sends the person's typing only once they agree, whichever tool submits", async () => {
    const { executor, saved, person, isUnsaved } = mountEditor(Form);
    await type("note", " th");
    const declined = await executor.call("edit", { name: "Bo" });
    expect(declined).toMatchObject({ ran: false, error: { code: "CONFIRMATION_DECLINED" } });
    expect(declined.warnings).toEqual([expect.stringMatching(/unsaved values in a form: note\./i)]);
    await executor.call("click");
    await executor.call("enter", { key: "Enter" });
    await executor.call("rename");
    expect(person.asked).toEqual(Array(4).fill([["sent", "note", "Hi th"]]));
    expect(saved).toEqual([]);

    person.answer = approve;
    expect((await executor.call("edit", { name: "Bo" })).error).toBeUndefined();
    expect(await isUnsaved()).toBe(false);
    await executor.call("edit", { name: "Cy" });
    expect(saved).toEqual(["Bo", "Cy"].map((name) => ({ name, note: "Hi th" })));
    expect(person.asked).toHaveLength(5);
  });

  test("replaces the person's typing only once they agree, or with the same text", async () => {
    const { executor, saved, person } = mountEditor(Form);
    await type("name", " Lo");
    await executor.call("edit", { name: "Bo" });
    await executor.call("fill_name", { text: "ADA LO" });
    await executor.call("rename");
    expect((await executor.call("draft", { name: "Ada Lo" })).error).toBeUndefined();
    await executor.call("draft", { name: "Bo" });
    expect(person.asked).toEqual(Array(4).fill([["lost", "name", "Ada Lo"]]));
    expect([saved, byId("name").value]).toEqual([[], "Ada Lo"]);

    person.answer = approve;
    await executor.call("edit", { name: "Bo" });
    await type("name", "b");
    await executor.call("edit", { name: "Bob" });
    expect([person.asked.length, saved.map(({ name }) => name)]).toEqual([5, ["Bo", "Bob"]]);
  });

  test("asks about what a failed call left behind, unless the call names it again", async () => {
    const { executor, saved, person } = mountEditor(Form);
    expect((await executor.call("edit", { name: "bad", note: "Left" })).ok).toBe(false);
    await executor.call("edit", { name: "Bo" });
    expect((await executor.call("edit", { name: "Bo", note: "Left" })).error).toBeUndefined();
    await executor.call("broken");
    await executor.call("edit", { note: "Next" });
    expect(person.asked).toEqual([[["sent", "note", "Left"]], [["sent", "name", "Flo"]]]);
    expect(saved).toEqual([{ name: "Bo", note: "Left" }]);
  });

  test("sends unasked what earlier calls and steps filled in, and what the person saved", async () => {
    const { executor, saved, person } = mountEditor(Form);
    await type("note", "!{Enter}");
    await expect.poll(() => saved).toHaveLength(1);
    await executor.call("fill_name", { text: "Bo" });
    await executor.call("click");
    await executor.call("draft", { note: "Draft" });
    await executor.call("rename");
    expect(person.asked).toEqual([]);
    expect(saved.map(Object.values)).toEqual([
      ["Ada", "Hi!"],
      ["Bo", "Hi!"],
      ["Flo", "Draft"],
    ]);
  });

  test("asks about the person's values that the form has rejected", async () => {
    const { executor, person, isUnsaved } = mountEditor(Form);
    await type("note", "?");
    await type("name", "{Backspace}{Backspace}{Backspace}bad{Enter}");
    await expect.poll(isUnsaved).toBe(true);
    await executor.call("edit", { name: "Bo" });
    expect(person.asked[0]).toEqual([
      ["sent", "note", "Hi?"],
      ["lost", "name", "bad"],
    ]);
  });
});

describe("typing that the person was not asked about", () => {
  test("makes an open prompt stale", async () => {
    const saved = [];
    const executor = mountLive(
      <>
        <Editor Form={PlainForm} save={(it) => saved.push(it)} />
        <ConfirmPrompt />
      </>,
    );
    await type("note", " th");
    const receipt = executor.call("edit", { name: "Bo" });
    const shown = page.getByRole("group", { name: confirmLabels.en.unsavedSent });
    await expect.element(shown).toHaveTextContent("NoteHi th");
    await userEvent.keyboard("ere");
    await expect.element(page.getByText(confirmLabels.en.stale)).toBeVisible();
    await page.getByRole("button", { name: "Approve" }).click();
    expect((await receipt).error.code).toBe("APPROVAL_STALE");
    expect([saved, byId("note").value]).toEqual([[], "Hi there"]);
  });

  test.each([
    ["another field", "note", "Hi!"],
    ["a field that the call has set", "name", "Bo!"],
  ])("stops the submit if it reaches %s while the form is being filled in", async (_, id, text) => {
    const saved = [];
    const executor = mountLive(
      <Editor Form={PlainForm} save={(it) => saved.push(it)}>
        <input id="late" name="late" disabled />
      </Editor>,
    );
    const receipt = executor.call("edit", { name: "Bo", late: "1" });
    await expect.poll(() => byId("name").value).toBe("Bo");
    await type(id, "!");
    byId("late").disabled = false;
    expect((await receipt).error.message).toContain("The form was not submitted.");
    expect([saved, byId(id).value]).toEqual([[], text]);
  });

  test("is not replaced if it reaches a field that the call has yet to set", async () => {
    const saved = [];
    const executor = mountLive(
      <Editor Form={PlainForm} save={(it) => saved.push(it)}>
        <input id="late" name="late" disabled />
        <input id="last" name="last" />
      </Editor>,
    );
    const receipt = executor.call("edit", { name: "Bo", late: "1", last: "2" });
    await expect.poll(() => byId("name").value).toBe("Bo");
    await type("last", "Mine");
    byId("late").disabled = false;
    expect((await receipt).error.message).toContain("the person's unsaved change");
    expect([saved, byId("last").value]).toEqual([[], "Mine"]);
  });

  test("stops a submit that only a handler makes, and the next call asks", async () => {
    function Custom() {
      const ref = useElementTool({ id: "custom", desc: "Go on." });
      return (
        <button ref={ref} type="button" onClick={({ target }) => target.form.requestSubmit()}>
          Go
        </button>
      );
    }
    const { executor, saved, person } = mountEditor(PlainForm, { children: <Custom /> });
    await type("note", "!");
    expect((await executor.call("custom")).error.message).toContain("not agreed to send: note.");
    expect(saved).toEqual([]);
    person.answer = approve;
    await executor.call("custom");
    expect(person.asked).toEqual([[["sent", "note", "Hi!"]]]);
    expect(saved).toEqual([{ name: "Ada", note: "Hi!" }]);
  });
});

describe("the person's typing stays unsaved", () => {
  test("after a click on a button that submits nothing", async () => {
    const children = <button onClick={(event) => event.preventDefault()}>Preview</button>;
    const { isUnsaved } = mountEditor(PlainForm, { children });
    await type("note", "!");
    await page.getByText("Preview").click();
    expect(await isUnsaved()).toBe(true);
  });

  test("after an error toast that has gone again, until a second try has none", async () => {
    const toast = document.body.appendChild(document.createElement("p"));
    onTestFinished(() => toast.remove());
    toast.role = "alert";
    const { isUnsaved } = mountEditor(PlainForm);
    await type("note", "!{Enter}");
    toast.textContent = "Error: could not save";
    await userEvent.keyboard("{Shift}");
    await userEvent.keyboard("{Enter}");
    expect(await isUnsaved()).toBe(true);
    toast.textContent = "";
    await userEvent.keyboard("{Enter}");
    expect(await isUnsaved()).toBe(false);

    await type("note", "?{Enter}");
    toast.textContent = "Error: could not save";
    await userEvent.keyboard("{Shift}");
    toast.textContent = "";
    expect(await isUnsaved()).toBe(true);
  });

  test("in a tab that has unmounted, whose value react-hook-form still sends", async () => {
    function Tabbed({ refs, values, save }) {
      const { register, handleSubmit } = useForm({ values });
      const [tab, setTab] = useState("name");
      return (
        <form ref={refs.form} onSubmit={handleSubmit(save)}>
          <input key={tab} id={tab} {...register(tab)} />
          <button type="button" onClick={() => setTab("note")}>
            Next
          </button>
          <button>Save</button>
        </form>
      );
    }
    const { executor, saved, person } = mountEditor(Tabbed);
    await type("name", " Lo");
    await page.getByText("Next").click();
    await executor.call("edit", { note: "X" });
    expect([person.asked, saved]).toEqual([[[["sent", "name", "Ada Lo"]]], []]);
    person.answer = approve;
    await executor.call("edit", { note: "X" });
    await executor.call("edit", { note: "Y" });
    expect([person.asked.length, saved.at(-1)]).toEqual([2, { name: "Ada Lo", note: "Y" }]);
  });
});

test("a password that the person changes after their submit is unsaved again", async () => {
  const { isUnsaved } = mountEditor(PlainForm, { children: <input id="pin" type="password" /> });
  await type("note", "!");
  await type("pin", "1234{Enter}");
  expect(await isUnsaved()).toBe(false);
  await userEvent.keyboard("{Backspace}5");
  expect(await isUnsaved()).toBe(true);
});

test("open_page asks about a form without a tool, but not about a search or a filter", async () => {
  function Page() {
    const [status, setStatus] = useState("");
    usePages({ current: "/edit", open() {}, pages: [{ path: "/edit", desc: "The form" }] });
    return (
      <>
        <form role="search">
          <input id="search" />
          <button>Find</button>
        </form>
        <form>
          <input id="filter" />
        </form>
        <PlainForm refs={{}} values={ADA} save={() => setStatus("Saved")} />
        <p role="status">{status}</p>
      </>
    );
  }
  const executor = mountLive(<Page />);
  answering(executor);
  const open = async () => (await executor.call("open_page", { path: "/edit" })).error?.code;
  await type("search", "a");
  await type("filter", "a");
  expect(await open()).toBeUndefined();
  await type("note", "!");
  expect(await open()).toBe("CONFIRMATION_DECLINED");
  await userEvent.keyboard("{Enter}");
  expect(await open()).toBeUndefined();
});

test("changes whose loss the person approved are not saved by the next call", async () => {
  const { executor, saved, person, isUnsaved } = mountEditor(PlainForm);
  await executor.call("draft", { name: "Draft" });
  await type("note", "!");
  person.answer = approve;
  expect((await executor.call("open_page", { path: "/edit" })).ok).toBe(true);
  expect(await isUnsaved()).toBe(true);
  person.answer = (request) => request.decline();
  await executor.call("edit", {});
  expect(person.asked.at(-1)).toEqual([
    ["sent", "name", "Draft"],
    ["sent", "note", "Hi!"],
  ]);
  expect(saved).toEqual([]);
});

test("a form is saved only while its call stands as a success", async () => {
  const server = Promise.withResolvers();
  let outcome = () => server.promise;
  const tool = { outcome: () => outcome() };
  const executor = mountLive(<Editor Form={PlainForm} tool={tool} save={() => {}} />, {
    timeouts: { ...timeouts, outcome: 150 },
  });
  const person = answering(executor);
  const isUnsaved = async () => (await executor.call("read_page")).data.forms[0].unsaved;
  expect((await executor.call("edit", { note: "Late" })).error.code).toBe("OUTCOME_UNKNOWN");
  expect(await isUnsaved()).toBe(true);
  server.resolve();
  await expect.poll(isUnsaved).toBe(false);

  outcome = () => Promise.reject(new Error("Refused"));
  expect((await executor.call("edit", { note: "Refused" })).error.code).toBe("OUTCOME_FAILED");
  await executor.call("edit", { name: "Bo" });
  expect(person.asked).toEqual([[["sent", "note", "Refused"]]]);
});

test("a save that the page takes back leaves the form unsaved again", async () => {
  const server = Promise.withResolvers();
  function Optimistic() {
    const [row, setRow] = useState({ id: "1", ...ADA });
    useRecords([row], { fields: ({ name, note }) => ({ name, note }) });
    function save(values) {
      setRow({ ...row, ...values });
      void server.promise.then(() => setRow(row));
    }
    return <Editor Form={PlainForm} save={save} hasRecord={false} />;
  }
  const executor = mountLive(<Optimistic />, { timeouts });
  const person = answering(executor);
  const isUnsaved = async () => (await executor.call("read_page")).data.forms[0].unsaved;
  expect((await executor.call("edit", { note: "Lost" })).ok).toBe(true);
  expect(await isUnsaved()).toBe(false);
  server.resolve();
  await expect.poll(() => executor.calls()[0].late?.ok).toBe(false);
  expect(await isUnsaved()).toBe(true);
  await executor.call("edit", { name: "Bo" });
  expect(person.asked).toEqual([[["sent", "note", "Lost"]]]);
});

test("values that the app loads or derives, and typing that was taken back, need no agreement", async () => {
  function Derived() {
    const [count, setCount] = useState("1");
    return (
      <>
        <input id="count" name="count" value={count} onChange={(it) => setCount(it.target.value)} />
        <input name="total" value={count * 5} onChange={() => {}} />
      </>
    );
  }
  const { executor, saved, person } = mountEditor(PlainForm, { children: <Derived /> });
  await type("name", "x{Backspace}");
  await type("count", "0");
  byId("note").value = "Loaded";
  await executor.call("edit", { count: "10" });
  expect(person.asked).toEqual([]);
  expect(saved).toEqual([{ name: "Ada", note: "Loaded", count: "10", total: "50" }]);
});

test("text that the app rewrites when its field is left is still the person's", async () => {
  const children = (
    <input id="due" name="due" onBlur={({ target }) => (target.value = "2030-01-02")} />
  );
  const { executor, person } = mountEditor(PlainForm, { children });
  await type("due", "tomorrow");
  await userEvent.click(byId("note"));
  await executor.call("click");
  expect(person.asked).toEqual([[["sent", "due", "2030-01-02"]]]);
});

test("choices in widgets are the person's, and secrets among the values are left out", async () => {
  const options = ["Red", "Blue"].map((value) => ({ value }));
  const children = (
    <>
      <antd.Form.Item name="colour" label="Colour">
        <antd.Select options={options} />
      </antd.Form.Item>
      <antd.Form.Item name="day" label="Day">
        <antd.DatePicker />
      </antd.Form.Item>
      <mui.TextField select name="size" label="Size" defaultValue="s">
        <mui.MenuItem value="s">Small</mui.MenuItem>
        <mui.MenuItem value="l">Large</mui.MenuItem>
      </mui.TextField>
      <antd.Switch id="gift" />
      <input type="radio" name="speed" value="slow" aria-label="Slow" defaultChecked />
      <input type="radio" name="speed" value="fast" aria-label="Fast" />
      <input id="pin" type="password" />
      <input id="iban" />
    </>
  );
  const { executor, person } = mountEditor(AntForm, { children, tool: { sensitive: ["iban"] } });
  await userEvent.click(byId("colour"));
  await page.getByTitle("Blue").click();
  await userEvent.click(byId("day"));
  await page.getByText("15", { exact: true }).click();
  await page.getByRole("combobox", { name: /Size/ }).click();
  await page.getByRole("option", { name: "Large" }).click();
  await userEvent.click(byId("gift"));
  await page.getByLabelText("Fast").click();
  await type("pin", "1234");
  await type("iban", "DE89");
  await executor.call("edit", {});
  expect(person.asked[0].map(([, ...rest]) => rest)).toEqual([
    ["colour", "Blue"],
    ["day", expect.stringMatching(/-15$/)],
    ["size", "Large"],
    ["gift", true],
    ["speed", "Fast"],
    ["pin", undefined],
    ["iban", undefined],
  ]);
});

describe("a change to the record that is open", () => {
  const ROWS = [
    { id: "1", ...ADA, status: "new" },
    { id: "2", name: "Bo", note: "Hi", status: "new" },
  ];

  function Declared({ Form, tool, ...props }) {
    const form = useFormTool({ id: "edit", desc: "Edit.", ...tool });
    return <Form refs={{ form }} {...props} />;
  }

  function Contacts({ Form, tool, isOnServer }) {
    const [rows, setRows] = useState(ROWS);
    const [server] = useState(() => structuredClone(ROWS));
    const fields = ({ name, status }) => ({ name, status });
    useRecords(isOnServer ? [] : rows, { type: isOnServer ? "none" : "contact", fields });
    useRecords([{ id: "1", total: 5 }], { type: "order", fields: ({ total }) => ({ total }) });
    useResource({
      type: isOnServer ? "contact" : "other",
      get: async (ids) => server.filter(({ id }) => ids.includes(id)),
      find: async () => ({ items: server, total: 2 }),
      fields,
    });
    function close(id) {
      server.find((it) => it.id === id).status = "closed";
      setRows((all) => all.map((it) => (it.id === id ? { ...it, status: "closed" } : it)));
    }
    const closing = { desc: "Close.", forRecords: "contact", run: ({ record }) => close(record) };
    useAgentTool({ id: "close", ...closing });
    useAgentTool({ id: "close_all", ...closing, many: true });
    useAgentTool({ id: "look", ...closing, kind: "read", run() {} });
    useAgentTool({ id: "pay", desc: "Pay.", forRecords: "order", run() {} });
    useAgentTool({ id: "theme", desc: "Change the theme.", run() {} });
    const params = z.object({ contactId: z.string() });
    useAgentTool({ id: "close_by_id", desc: "Close.", params, run: (it) => close(it.contactId) });
    const step = { action: "close", args: ({ record }) => ({ record }) };
    useFlow({ id: "close_twice", desc: "Close.", forRecords: "contact", steps: [step, step] });
    const props = { values: rows[0], save() {} };
    return (
      <>
        {tool ? <Declared Form={Form} tool={tool} {...props} /> : <Form refs={{}} {...props} />}
        <form role="search">
          <input id="search" name="name" />
        </form>
        <ConfirmPrompt />
      </>
    );
  }

  function mountContacts(props) {
    const executor = mountLive(<Contacts Form={PlainForm} {...props} />);
    return { executor, person: answering(executor) };
  }

  const LOST = [["lost", "note", "Hi!"]];

  test.each([
    ...FORMS.map(([name, Form]) => [name, { Form, tool: {} }]),
    ...FORMS.map(([name, Form]) => [`${String(name)} with no tool`, { Form }]),
    ["a tool that names its record", { tool: { record: { type: "contact", id: "1" } } }],
    ["a record on a server", { tool: {}, isOnServer: true }],
  ])("asks first, and other calls do not: %s", async (_, props) => {
    const { executor, person } = mountContacts(props);
    await type("note", "!");
    for (const [id, args] of [
      ["close", { record: "2" }],
      ["look", { record: "1" }],
      ["pay", { record: "1" }],
      ["theme"],
    ])
      expect((await executor.call(id, args)).error).toBeUndefined();
    expect((await executor.call("close", { record: "1" })).ran).toBe(false);
    expect(person.asked).toEqual([LOST]);
    expect(byId("note").value).toBe("Hi!");

    person.answer = approve;
    expect((await executor.call("close", { record: "1" })).error).toBeUndefined();
    await expect.poll(() => byId("note").value).toBe("Hi");
    await executor.call("close", { record: "1" });
    expect(person.asked).toHaveLength(2);
  });

  test.each([
    ["close_all", { records: ["2", "1"] }],
    ["close_by_id", { contactId: "1" }],
    ["close_twice", { record: "1" }],
  ])("asks once for %s", async (id, args) => {
    const { executor, person } = mountContacts({ tool: {} });
    await type("note", "!");
    person.answer = approve;
    expect((await executor.call(id, args)).error).toBeUndefined();
    expect(person.asked).toEqual([LOST]);
  });

  test("is known from the address, if the form's values say nothing", async () => {
    const { href } = location;
    history.replaceState(null, "", "#/contacts/2/edit");
    onTestFinished(() => history.replaceState(null, "", href));
    const { executor, person } = mountContacts({ tool: {}, isOnServer: true });
    await type("note", "!");
    await executor.call("close", { record: "2" });
    expect(person.asked).toEqual([LOST]);
  });

  test.each(["ADA", "A.d.a"])(
    "asks about %s, which only resembles the saved name",
    async (text) => {
      const { executor, person } = mountContacts({ tool: {} });
      await userEvent.fill(byId("name"), text);
      await executor.call("close", { record: "1" });
      expect(person.asked).toEqual([[["lost", "name", text]]]);
    },
  );

  test("does not ask about a search box", async () => {
    const { executor, person } = mountContacts({});
    await type("search", "Ada");
    expect((await executor.call("close", { record: "1" })).error).toBeUndefined();
    expect(person.asked).toEqual([]);
  });
});
