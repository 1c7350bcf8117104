import { useEffect, useState } from "react";
import { useFormTool } from "surehand/react";
import { describe, expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { byId, listed, Tool } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";

function Declared({ tool, onSave = () => {}, ...props }) {
  const ref = useFormTool({ id: "form", desc: "form", kind: "read", ...tool });
  function save(event) {
    event.preventDefault();
    onSave([...new FormData(event.currentTarget)]);
  }
  return <form ref={ref} onSubmit={save} {...props} />;
}

function mountForm(children, props) {
  const onSave = vi.fn();
  const ui = (
    <Declared onSave={onSave} {...props}>
      {children}
      <button id="save">Save</button>
    </Declared>
  );
  const executor = mountLive(ui, { timeouts: { expect: 300 } });
  const forms = async () => (await executor.call("read_page")).data.forms;
  return { executor, onSave, forms, call: (args) => executor.call("form", args) };
}

const EVERY_KIND = (
  <>
    <label>
      Full name * <input required maxLength={20} defaultValue="Ada" />
    </label>
    <input name="email" type="email" aria-label="Work address" />
    <input name="children" type="number" min={0} max={9} />
    <input name="born" type="date" />
    <select name="id">
      <option value="">None</option>
      <option value="fr">France</option>
    </select>
    <fieldset>
      <legend>Delivery</legend>
      <label>
        <input type="radio" name="speed" value="slow" defaultChecked /> Slow
      </label>
      <label>
        <input type="radio" name="speed" value="fast" /> Fast
      </label>
    </fieldset>
    <label>
      <input type="checkbox" name="tags[]" value="a" defaultChecked /> A
    </label>
    <label>
      <input type="checkbox" name="tags[]" value="b" /> B
    </label>
    <input type="checkbox" name="gift" />
    <textarea name="note" />
    <input name="total" readOnly value="9" />
    <input name="secret" type="password" defaultValue="hunter2" />
    <input name="token" type="hidden" value="t" />
    <input type="file" aria-label="Photo" />
    <input name="trap" style={{ display: "none" }} />
  </>
);

describe("params", () => {
  test("come from the controls that a person could fill in", () => {
    const { executor } = mountForm(EVERY_KIND, { tool: { omit: ["note"] } });
    expect(listed(executor, "form").inputSchema).toEqual({
      type: "object",
      properties: {
        Full_name: { type: "string", maxLength: 20, description: "Must not be left empty" },
        email: { type: "string", description: "Work address. An email address" },
        children: { type: "number", minimum: 0, maximum: 9 },
        born: { type: "string", description: "YYYY-MM-DD" },
        id: { type: "string", enum: ["fr"], description: '"fr": France' },
        speed: { type: "string", enum: ["slow", "fast"], description: "Delivery" },
        tags: { type: "array", items: { type: "string", enum: ["a", "b"] } },
        gift: { type: "boolean" },
      },
    });
    expect(listed(executor, "form").target).toBe("form");
  });

  test("one call sets those that it is given, and submits once", async () => {
    const { call, onSave } = mountForm(EVERY_KIND);
    const args = {
      gift: true,
      tags: ["b"],
      speed: "fast",
      id: "France",
      born: "2025-03-15",
      children: 2,
      email: null,
    };
    expect(await call(args)).toEqual({
      ok: true,
      action: { id: "form", description: "form" },
      changed: { observed: false },
    });
    expect(onSave.mock.calls.map(([entries]) => entries.slice(0, 7))).toEqual([
      Object.entries({
        email: "",
        children: "2",
        born: "2025-03-15",
        id: "fr",
        speed: "fast",
        "tags[]": "b",
        gift: "on",
      }),
    ]);
  });

  test.each([
    [{ secret: "x" }, "secret: only the person can fill in this field"],
    [{ Note: "x" }, "Note: only the person can fill in this field"],
    [{ token: "x" }, "token: the form has no such field"],
    [{ gift: true, emial: "x" }, "emial: the form has no such field"],
    [{ gift: "maybe" }, "gift: expected true or false"],
    [{ children: "two" }, "cannot hold this text"],
    [{ Full_name: "A".repeat(21) }, 'at most 20 characters. It still shows "Ada"'],
    [{ email: "a@b.c", id: "de" }, 'id: expected one of ["","fr"]'],
    [{ Full_name: "A", "full name": "B" }, '"Full_name" is given twice'],
  ])("%j is refused before anything is touched", async (args, cause) => {
    const { call } = mountForm(EVERY_KIND, { tool: { omit: ["note"] } });
    expect(await call(args)).toMatchObject({
      ran: false,
      error: { code: "INVALID_PARAMS", message: expect.stringContaining(cause) },
    });
  });

  test.each([
    [{ omit: ["emial"] }, 'Did you mean "email"?'],
    [{ sensitive: ["Email"] }, 'Did you mean "email"?'],
  ])("a declaration with %j is unavailable", (tool, cause) => {
    expect(listed(mountForm(EVERY_KIND, { tool }).executor, "form").reason).toContain(cause);
  });
});

function Address({ delay }) {
  const [country, setCountry] = useState("fr");
  const [loaded, setLoaded] = useState("fr");
  useEffect(() => {
    const timer = setTimeout(setLoaded, delay, country);
    return () => clearTimeout(timer);
  }, [country, delay]);
  return (
    <>
      <select name="country" value={country} onChange={({ target }) => setCountry(target.value)}>
        <option>fr</option>
        <option>us</option>
      </select>
      <select name="city">
        <option value="">None</option>
        <option>{loaded === "us" ? "Boston" : "Paris"}</option>
      </select>
      {loaded === "us" && <input name="state" required />}
    </>
  );
}

describe("filling", () => {
  test.each([0, 100])(
    "reaches a field and an option that appear %i ms after another is set",
    async (delay) => {
      const { call, onSave } = mountForm(<Address delay={delay} />);
      expect((await call({ state: "MA", city: "Boston", country: "us" })).error).toBeUndefined();
      expect(onSave.mock.calls).toEqual([
        [Object.entries({ country: "us", city: "Boston", state: "MA" })],
      ]);
    },
  );

  test.each([
    ["never appears", <input key="" name="a" />, 'The form has no field named ["other"]'],
    [
      "is disabled",
      <p key="">
        <input name="a" />
        <input name="other" disabled />
      </p>,
      '"other" could not be set: input is disabled',
    ],
    [
      "refuses the text",
      <p key="">
        <input name="a" />
        <input name="other" value="" onChange={() => {}} />
      </p>,
      "did not accept the value",
    ],
    [
      "changes on blur",
      <p key="">
        <input name="a" />
        <input name="other" onChange={vi.fn()} onBlur={({ target }) => (target.value = "1")} />
      </p>,
      '"other" did not keep its value, and now shows "1"',
    ],
  ])("submits nothing if a field %s", async (_, fields, cause) => {
    const { call, onSave } = mountForm(fields);
    const { error } = await call({ a: "1", other: "2" });
    expect(error.message).toContain("The form was not submitted.");
    expect(error.message).toContain(cause);
    expect(onSave).not.toHaveBeenCalled();
  });

  test("with `submit: false` leaves the form for the person", async () => {
    const { call, onSave, forms } = mountForm(<input name="a" />, { tool: { submit: false } });
    expect((await call({ a: "1" })).ok).toBe(true);
    expect(await forms()).toEqual([{ action: "form", values: { a: "1" }, unsaved: true }]);
    expect(onSave).not.toHaveBeenCalled();
  });
});

describe("native validation", () => {
  test("gives each field's error, `minLength` included", async () => {
    const { call, onSave } = mountForm(
      <>
        <input id="email" name="email" type="email" />
        <input name="code" minLength={4} />
        <input name="old" minLength={4} defaultValue="ab" />
        <input id="pin" name="pin" type="password" required />
      </>,
    );
    const { error } = await call({ email: "ada", code: "ab" });
    expect(error).toMatchObject({ code: "FORM_INVALID" });
    expect(error.fields).toEqual({
      email: byId("email").validationMessage,
      code: "Use at least 4 characters. It has 2.",
      pin: byId("pin").validationMessage,
    });
    byId("pin").value = "1234";
    expect((await call({ email: "ada@example.com", code: "abcd" })).ok).toBe(true);
    expect(onSave).toHaveBeenCalledOnce();
  });

  test("a button that stays disabled is a rejection", async () => {
    const { call } = mountForm(
      <>
        <input id="a" name="a" required />
        <button disabled>Send</button>
      </>,
    );
    expect((await call({})).error).toEqual({
      code: "FORM_INVALID",
      message: expect.stringContaining('button "Send", which submits it, is disabled'),
      fields: { a: byId("a").validationMessage },
    });
  });
});

describe.each([
  ["form", undefined],
  ["send", undefined],
  ["enter", { key: "Enter" }],
])("an element tool that submits through #%s", (id, args) => {
  function mountTools(input, button) {
    const onSubmit = vi.fn((event) => event.preventDefault());
    const ui = (
      <Tool id="form" as="form" onSubmit={onSubmit}>
        <Tool id="name" as="input" {...input} />
        <Tool id="enter" as="input" tool={{ action: "press" }} />
        <Tool id="send" {...button}>
          Send
        </Tool>
      </Tool>
    );
    return { executor: mountLive(ui, { timeouts: { expect: 100 } }), onSubmit };
  }

  test("presses the default button exactly once", async () => {
    const onClick = vi.fn();
    const { executor, onSubmit } = mountTools({}, { onClick });
    expect((await executor.call(id, args)).ok).toBe(true);
    expect([onClick.mock.calls.length, onSubmit.mock.calls.length]).toEqual([1, 1]);
  });

  test("is held to `minLength`, and leaves no mark on the field", async () => {
    const { executor, onSubmit } = mountTools({ minLength: 3 });
    await executor.call("name", { text: "Al" });
    expect((await executor.call(id, args)).error?.message).toContain("at least 3 characters");
    expect(onSubmit).not.toHaveBeenCalled();
    expect(byId("name").validity.customError).toBe(false);
  });

  test("fails while the default button is disabled", async () => {
    const { executor, onSubmit } = mountTools({}, { disabled: true });
    expect((await executor.call(id, args)).error?.message).toContain("is disabled");
    expect(onSubmit).not.toHaveBeenCalled();
  });
});

describe("an alert in the form", () => {
  function Alerting({ role, text, tool }) {
    const [isShown, show] = useState(false);
    return (
      <Declared tool={tool} onSave={() => setTimeout(show, 50, true)}>
        <p role="alert">Prices include tax.</p>
        <input name="card" />
        <button>Pay</button>
        {isShown && <p role={role}>{text}</p>}
      </Declared>
    );
  }
  const mountAlerting = (props) =>
    mountLive(<Alerting {...props} />, { timeouts: { expect: 600 } });

  test("is a rejection, also when it is still there at the next attempt", async () => {
    const executor = mountAlerting({
      role: "alert",
      text: "Card 4242424242 was declined",
      tool: { sensitive: ["card"] },
    });
    for (let attempt = 0; attempt < 2; attempt++) {
      expect((await executor.call("form", { card: "4242424242" })).error).toEqual({
        code: "FORM_INVALID",
        message:
          "The app rejected the form. Card [masked] was declined. Correct the arguments and call again.",
        fields: {},
      });
    }
  });

  test("is no rejection if it was always there, and neither is a status", async () => {
    const executor = mountAlerting({ role: "status", text: "Paid" });
    expect((await executor.call("form", { card: "1" })).error).toBeUndefined();
  });
});

describe("read_page", () => {
  test("a mask that it showed is not written back", async () => {
    const { call } = mountForm(<input id="key" name="key" defaultValue="k-1" />, {
      tool: { sensitive: ["key"] },
    });
    const { error } = await call({ key: "[masked]" });
    expect([error.code, byId("key").value]).toEqual(["INVALID_PARAMS", "k-1"]);
  });

  test("shows the values, but no password, omitted field or sensitive value", async () => {
    const { forms } = mountForm(EVERY_KIND, {
      tool: { omit: ["note", "born"], sensitive: ["Full_name"], record: "o1" },
    });
    const values = {
      Full_name: "[masked]",
      email: "",
      children: "",
      id: "",
      speed: "slow",
      tags: ["a"],
      gift: false,
    };
    expect(await forms()).toEqual([{ action: "form", record: "o1", values, unsaved: false }]);
  });

  test("says that there are unsaved changes from a person's edit until the form is accepted", async () => {
    const { forms, call } = mountForm(<input id="a" name="a" pattern="[a-z]*" />);
    const isUnsaved = async () => (await forms())[0].unsaved;
    byId("a").value = "loaded";
    expect(await isUnsaved()).toBe(false);
    await userEvent.type(byId("a"), "x");
    expect(await isUnsaved()).toBe(true);
    await userEvent.keyboard("{Backspace}");
    expect(await isUnsaved()).toBe(false);
    expect((await call({ a: "1" })).ok).toBe(false);
    expect(await isUnsaved()).toBe(true);
    expect((await call({ a: "saved" })).ok).toBe(true);
    expect(await isUnsaved()).toBe(false);
  });
});
