import * as antd from "antd";
import { useState } from "react";
import { useFormTool, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { mountLive } from "./mountLive.tsx";
import { json, openServer, send } from "./requests/server.ts";

// Ant Design marks the field, but it has no say in a submit of the app's own `<form>`.

const RULES = [{ min: 5, message: "Too short" }];

function Profile({ save }) {
  const [form] = antd.Form.useForm();
  const [person, setPerson] = useState({ id: "1", name: "Ada Berg", city: "Oslo" });
  const [status, say] = useState();
  useRecords([person], { type: "person", fields: ({ name, city }) => ({ name, city }) });
  const ref = useFormTool({ id: "edit", desc: "Edit." });
  function submit(event) {
    event.preventDefault();
    form.validateFields().catch(() => {});
    const values = form.getFieldsValue();
    const store = (saved = values) => setPerson({ ...person, ...saved });
    void save({ store, say });
  }
  return (
    <antd.Form form={form} component={false} initialValues={person}>
      <form ref={ref} onSubmit={submit}>
        <antd.Form.Item name="name" rules={RULES} validateTrigger={[]}>
          <antd.Input />
        </antd.Form.Item>
        <antd.Form.Item name="city" rules={[{ pattern: /^\D*$/, message: "No digits" }]}>
          <antd.Input />
        </antd.Form.Item>
        <button>Save</button>
      </form>
      <p role="status">{status}</p>
    </antd.Form>
  );
}

async function edit(args, save) {
  const server = await openServer({ "POST /people": ["hang"] });
  async function post(answer = "accept") {
    const reply = json(send("POST", `${server.path}/people`));
    // A refusal can arrive before `release` returns, and so before the caller can catch it.
    reply.catch(() => {});
    await expect.poll(() => document.querySelector("form").textContent).toMatch(/Too|No d/);
    await expect.poll(server.received).toHaveLength(1);
    await server.release(answer);
    return reply;
  }
  return mountLive(<Profile save={(page) => save({ ...page, post })} />).call("edit", args);
}

test.each([
  ["stores it once the server has", ({ post, store }) => post().then(() => store())],
  ["stores it, and then the server does", ({ post, store }) => (store(), post())],
  ["says that it has saved", ({ post, say }) => post().then(() => say("Saved"))],
])("a marked value is saved, with a warning, if the app %s", async (_, save) => {
  const { error, warnings } = await edit({ name: "Bo" }, save);
  expect(error).toBeUndefined();
  expect(warnings).toContainEqual(expect.stringContaining("Too short"));
});

test.each([
  ["does nothing", () => {}],
  ["stores only another field", ({ post, store }) => post().then(() => store({ city: "Rome" }))],
  ["stores it, and the server refuses", ({ post, store }) => (store(), post(422).catch(() => {}))],
])("a marked value is rejected if the app %s", async (_, save) => {
  const { error } = await edit({ name: "Bo", city: "Rome" }, save);
  expect(error?.fields).toEqual({ name: "Too short" });
});

test("a mark that outlasts a 200 fails the call, which says that it may have saved", async () => {
  const { error, warnings } = await edit({ city: "R0me" }, ({ post }) => post());
  expect(error?.fields).toEqual({ city: "No digits" });
  expect(warnings).toContainEqual(expect.stringContaining("may have been saved"));
});
