import * as mui from "@mui/material";
import * as antd from "antd";
import { useState } from "react";
import { useAgentTool, useElementTool, useFormTool } from "surehand/react";
import { describe, expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { byId } from "../../dom/tools.tsx";
import { FORMS } from "./forms.tsx";
import { mountLive } from "./mountLive.tsx";
import { openServer, send } from "./requests/server.ts";

const ADA = { Email: "ada@example.com", Name: "Ada" };
const SAVE = "POST /people";
const LOCKED = "The task is locked";
const CONFIRMED = { ok: true, outcome: "confirmed" };

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const doubtsOf = ({ warnings = [] }) => warnings.filter((it) => it.includes("may still reject"));

/** It has no sign of work, and its handler returns no promise. `save` may say what else it shows. */
function Plain({ refs, save, onType }) {
  const [error, setError] = useState();
  const [shown, show] = useState({});
  function submit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    void save(Object.fromEntries(new FormData(form)), { form, show }).then(setError);
  }
  return (
    <>
      <form ref={refs.form} onSubmit={submit}>
        <input
          id="Email"
          name="Email"
          aria-invalid={!!error}
          aria-errormessage="error"
          onChange={onType}
        />
        <p id="error">{error}</p>
        {shown.afterField}
        <input id="Name" name="Name" />
        <button ref={refs.button}>Save</button>
        {shown.atFoot}
      </form>
      {shown.toast}
    </>
  );
}

function App({ Form, tool, ...props }) {
  const form = useFormTool({ id: "form", desc: "form", ...tool });
  const button = useElementTool({ id: "click", desc: "click" });
  useAgentTool({ id: "other", desc: "other", run: () => {} });
  return <Form refs={{ form, button }} {...props} />;
}

/** `save` gets `post`, which resolves to the server's complaint, if it has one. */
async function setUp(plan, { Form = Plain, save = (post) => post(), onType, tool, timeouts } = {}) {
  const server = await openServer(plan);
  const sent = [];
  const post = async (path = "/people", init) => {
    const response = await send("POST", server.path + path, {}, init).catch(() => undefined);
    return (await response?.json())?.errors?.[0].message;
  };
  const executor = mountLive(
    <App
      Form={Form}
      tool={tool}
      save={(values, page) => (sent.push(values), save(post, page, server))}
      onType={() => void onType?.(post)}
    />,
    { timeouts: { expect: 400, ...timeouts } },
  );
  return {
    executor,
    server,
    sent,
    call: (values = ADA) => executor.call("form", values),
    isUnsaved: async () => (await executor.call("read_page")).data.forms[0].unsaved,
    arrival: () => expect.poll(server.received).toContain(SAVE),
  };
}

describe.each([["a plain form", Plain], ...FORMS])("%s", (_, Form) => {
  test("reports the errors of a 200 and of a 422, and is confirmed once it is accepted", async () => {
    const { call } = await setUp({ [SAVE]: ["error", 422, "accept"] }, { Form });
    for (let tries = 0; tries < 2; tries++) {
      expect((await call()).error).toEqual({
        code: "FORM_INVALID",
        message: `The app rejected the form. Email: ${LOCKED}. Correct the arguments and call again.`,
        fields: { Email: LOCKED },
      });
    }
    const receipt = await call();
    expect(receipt).toMatchObject(CONFIRMED);
    expect(doubtsOf(receipt)).toEqual([]);
  });

  test("gives the queue back while the server hangs, and reads the errors that then come", async () => {
    const { call, executor, server } = await setUp({ [SAVE]: ["hang"] }, { Form });
    const receipt = call();
    expect((await executor.call("other")).ok).toBe(true);
    await server.release(422);
    expect((await receipt).error?.fields).toEqual({ Email: LOCKED });
  });
});

test("an error that is left over from a 422 is not given as the cause of a 500", async () => {
  const { call } = await setUp({ [SAVE]: [422, 500, 500, 422] });
  const errors = [];
  for (let tries = 0; tries < 4; tries++) errors.push((await call()).error);
  const fault = { code: "OUTCOME_FAILED", message: expect.stringContaining("status 500") };
  const invalid = { code: "FORM_INVALID", fields: { Email: LOCKED } };
  expect(errors).toMatchObject([invalid, fault, fault, invalid]);
});

test.each([
  ["accept", true],
  ["error", false],
  [422, false],
])(
  "a server that hangs leaves the outcome unknown, and %s is a late result",
  async (answer, ok) => {
    const [, Form] = FORMS[0];
    const { call, executor, server, isUnsaved } = await setUp(
      { [SAVE]: ["hang"] },
      { Form, timeouts: { outcome: 1_000 } },
    );
    expect((await call()).error?.code).toBe("OUTCOME_UNKNOWN");
    await server.release(answer);
    const late = async () => (await executor.call("read_page")).data.late?.[0];
    await expect
      .poll(late, { timeout: 5_000 })
      .toMatchObject({ ok, message: expect.stringContaining(ok ? "confirmed" : LOCKED) });
    expect(await isUnsaved()).toBe(!ok);
  },
);

test("a lost reply stays unknown, whatever the form shows", async () => {
  const save = (post) => post().then(() => "You are offline");
  const { call } = await setUp({ [SAVE]: ["drop"] }, { save });
  expect((await call()).error?.code).toBe("OUTCOME_UNKNOWN");
});

test.each([422, "error"])("errors that render a while after a %s are read", async (answer) => {
  const save = (post) => post().then((message) => pause(150).then(() => message));
  const { call } = await setUp({ [SAVE]: [answer] }, { save });
  expect((await call()).error?.fields).toEqual({ Email: LOCKED });
});

test("a form with `expect` is not judged before the server has answered", async () => {
  function save(post, { show }) {
    show({ afterField: <p>One moment</p> });
    return post();
  }
  const tool = { expect: { desc: "Saved", check: () => false, timeout: 50 } };
  const { call, server, arrival } = await setUp({ [SAVE]: ["hang"] }, { save, tool });
  const receipt = call();
  await arrival();
  await pause(200);
  await server.release(422);
  expect((await receipt).error?.fields).toEqual({ Email: LOCKED });
});

test("a click on the button quotes the form's errors", async () => {
  const { executor } = await setUp({ [SAVE]: ["error", "accept"] });
  expect((await executor.call("click")).error).toEqual({
    code: "OUTCOME_FAILED",
    message: expect.stringContaining(LOCKED),
  });
  expect(await executor.call("click")).toMatchObject(CONFIRMED);
});

test("calls of one form wait for each other, since an answer may empty it", async () => {
  const save = (post, { form }) =>
    post()
      .then(() => pause(100))
      .then(() => form.reset());
  const { call, sent } = await setUp({}, { save });
  const people = ["Ada", "Bob", "Cy"].map((Name) => ({ Email: `${Name}@example.com`, Name }));
  expect(await Promise.all(people.map(call))).toMatchObject([CONFIRMED, CONFIRMED, CONFIRMED]);
  expect(sent).toEqual(people);
  expect(byId("Name").value).toBe("");
});

describe("a request that is not the save", () => {
  test.each([
    ["fails", 500, undefined],
    ["hangs", "hang", undefined],
    ["is aborted", "hang", () => ({ signal: AbortSignal.timeout(5) })],
  ])("decides nothing if it %s while the form is filled in", async (_, answer, init) => {
    const onType = (post) => post("/cities", init?.());
    const { call } = await setUp({ "POST /cities": [answer] }, { onType });
    expect(await call()).toMatchObject(CONFIRMED);
  });

  test("does not fail a form that saves without a request", async () => {
    const options = {
      onType: (post) => post("/cities"),
      save: (_, { form }) => pause(100).then(() => form.reset()),
    };
    const receipt = await (await setUp({ "POST /cities": [500] }, options)).call();
    expect([receipt.ok, receipt.outcome]).toEqual([true, undefined]);
  });

  test.each([
    ["accept", "accept", undefined],
    ["accept", 400, "OUTCOME_FAILED"],
    [404, "accept", undefined],
  ])(
    "a check that gets %s leaves the answer to the save, which gets %s",
    async (check, answer, code) => {
      async function save(post) {
        await post("/validate");
        await pause(100);
        await post();
      }
      const { call, server } = await setUp(
        { "POST /validate": [check], [SAVE]: [answer] },
        { save },
      );
      expect((await call()).error?.code).toBe(code);
      expect(await server.received()).toEqual(["POST /validate", SAVE]);
    },
  );

  test.each([
    [["accept"], ["accept"], undefined],
    [["error"], ["accept"], { Email: LOCKED }],
    [["accept"], [422], { Name: LOCKED }],
  ])("Ant Design's validator gets %s, and its save %s", async (check, answer, fields) => {
    function Validated({ refs, save }) {
      const [form] = antd.Form.useForm();
      async function validator() {
        const message = await save("/addresses");
        if (message) throw new Error(message);
      }
      async function finish() {
        const message = await save("/people");
        if (message) form.setFields([{ name: "Name", errors: [message] }]);
      }
      return (
        <antd.Form ref={refs.form} form={form} onFinish={finish}>
          <antd.Form.Item name="Email" rules={[{ validator }]}>
            <antd.Input />
          </antd.Form.Item>
          <antd.Form.Item name="Name">
            <antd.Input />
          </antd.Form.Item>
          <button>Save</button>
        </antd.Form>
      );
    }
    const page = await setUp(
      { "POST /addresses": check, [SAVE]: answer },
      { Form: Validated, save: (post) => post(page.sent.at(-1)) },
    );
    const { ok, error } = await page.call();
    expect({ ok, fields: error?.fields }).toEqual({ ok: !fields, fields });
  });

  test("a save to the address of the check is followed too", async () => {
    const [, Form] = FORMS[0];
    const save = (post) =>
      post()
        .then(() => post())
        .then(() => undefined);
    const { call } = await setUp({ [SAVE]: ["accept", 400] }, { Form, save });
    expect((await call()).error?.code).toBe("OUTCOME_FAILED");
  });
});

/** Saves, and then shows this. */
const showing =
  (shown) =>
  (post, { show }) =>
    post().then(() => show(shown));

describe("a toast outside the form", () => {
  const TOASTS = [
    [
      "in red",
      <p key="" role="status" style={{ color: "crimson" }}>
        Nein
      </p>,
    ],
    [
      "of MUI",
      <mui.Alert key="" severity="error">
        Nein
      </mui.Alert>,
    ],
    ["of Ant Design", <antd.Alert key="" type="error" title="Nein" />],
    [
      "with no style",
      <p key="" role="alert">
        Could not save: Nein
      </p>,
    ],
    [
      "in Chinese",
      <p key="" role="alert">
        Nein，保存失败
      </p>,
    ],
  ];

  test.each(TOASTS)("%s fails a save that was refused inside a 200", async (_, toast) => {
    const { call, isUnsaved } = await setUp({ [SAVE]: ["error"] }, { save: showing({ toast }) });
    expect((await call()).error).toEqual({
      code: "OUTCOME_FAILED",
      message: expect.stringContaining("Nein"),
    });
    expect(await isUnsaved()).toBe(true);
  });

  test("is quoted beside the status", async () => {
    const { call, isUnsaved } = await setUp(
      { [SAVE]: [500] },
      { save: showing({ toast: TOASTS[0][1] }) },
    );
    expect((await call()).error).toEqual({
      code: "OUTCOME_FAILED",
      message: expect.stringMatching(/status 500.*Nein/),
    });
    expect(await isUnsaved()).toBe(true);
  });

  test("that stays as it is after a second try is quoted in a warning", async () => {
    const { call } = await setUp(
      {},
      { save: showing({ toast: <p role="alert">Could not save</p> }) },
    );
    expect((await call()).ok).toBe(false);
    expect((await call()).warnings).toContainEqual(expect.stringContaining("Could not save"));
  });

  const plain = (text) => <output aria-live="polite">{text}</output>;

  test("that is no alert and has no style is only a warning after a 200", async () => {
    const { call } = await setUp({}, { save: showing({ toast: plain("Could not save") }) });
    expect(await call()).toMatchObject({
      ...CONFIRMED,
      warnings: expect.arrayContaining([expect.stringContaining("Could not save")]),
    });
  });

  test.each([
    ["an error's style", TOASTS[1][1], "OUTCOME_FAILED"],
    ["an error's words", plain("Could not save"), "OUTCOME_FAILED"],
    [
      "a failed deletion",
      <mui.Alert key="" severity="error">
        Not deleted
      </mui.Alert>,
      "OUTCOME_FAILED",
    ],
    ["a submitted value", plain('Saved "Could not log in"'), undefined],
    ["a count of no failures", plain("3 saved, 0 failed"), undefined],
  ])("with %s decides a save that sent no request", async (_name, toast, code) => {
    const save = (_, { show }) => pause(60).then(() => show({ toast }));
    const { call } = await setUp({}, { save });
    expect((await call({ Name: "Could not log in" })).error?.code).toBe(code);
  });
});

describe("an accepted save", () => {
  const red = <p style={{ color: "crimson" }}>3 seats left</p>;
  const success = <mui.Alert severity="success">Saved</mui.Alert>;

  test.each([
    ["a hint after a field", { afterField: <p>We sent you a link</p> }],
    ["red text at the form's foot", { atFoot: red }],
    ["a success alert in the form", { atFoot: success }],
    ["a success toast", { toast: success }],
    ["a deletion in red", { toast: <mui.Alert severity="error">Task deleted</mui.Alert> }],
    ["an alert with no style", { toast: <p role="alert">Saved</p> }],
  ])("is not failed by %s", async (_, shown) => {
    const { call, isUnsaved } = await setUp({}, { save: showing(shown) });
    expect(await call()).toMatchObject(CONFIRMED);
    expect(await isUnsaved()).toBe(false);
  });

  test.each([
    ["all its fields", (form) => form.reset()],
    ["one field", (form) => (form.elements.Email.value = "")],
  ])("may empty %s and ask again", async (_, empty) => {
    const save = (post, { form }) => post().then(() => (empty(form), "Required"));
    expect(await (await setUp({}, { save })).call()).toMatchObject(CONFIRMED);
  });

  test("is not failed by the errors of what the person has typed since", async () => {
    const save = (post) => post().then(() => "Not an address");
    const { call, server, arrival } = await setUp({ [SAVE]: ["hang"] }, { save });
    const receipt = call();
    await arrival();
    await userEvent.type(byId("Email"), "@");
    await server.release("accept");
    expect(await receipt).toMatchObject(CONFIRMED);
  });
});

test("new red text after a field is an error inside a 200", async () => {
  const save = showing({ afterField: <p style={{ color: "crimson" }}>Taken</p> });
  const { call } = await setUp({ [SAVE]: ["error"] }, { save });
  expect((await call()).error?.fields).toEqual({ Email: "Taken" });
});
