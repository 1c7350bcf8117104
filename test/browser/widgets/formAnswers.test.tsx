import { useEffect, useState } from "react";
import { useFormTool } from "surehand/react";
import { describe, expect, test } from "vitest";
import { listed } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";

/** Renders `children(phase, email)`. The phase is "idle", then "saving", and after `delay` "answered". */
function Slow({ delay, children }) {
  const form = useFormTool({ id: "form", desc: "form" });
  const [phase, setPhase] = useState("idle");
  const [email, setEmail] = useState("");
  function send(event) {
    event.preventDefault();
    if (delay === undefined) return;
    setPhase("saving");
    setTimeout(setPhase, delay, "answered");
  }
  return (
    <form ref={form} onSubmit={send} onChange={({ target }) => setEmail(target.value)}>
      {children(phase, email)}
    </form>
  );
}

function mountForm(children, delay?: number) {
  const executor = mountLive(<Slow delay={delay}>{children}</Slow>, { timeouts: { expect: 400 } });
  return async (email = "ada@example.com") => {
    const { error, warnings = [] } = await executor.call("form", { email });
    // Every receipt here also says that nothing declared has changed.
    return { fields: error?.fields, doubts: warnings.filter((it) => /^The (form|page) /.test(it)) };
  };
}

const SAVE = <button>Save</button>;
const spin = (element) =>
  void element?.animate({ rotate: "1turn" }, { duration: 500, iterations: Infinity });

test.each([
  [
    "a progress bar",
    (isSaving) => (
      <>
        {isSaving && <progress />}
        {SAVE}
      </>
    ),
  ],
  ["a spinner", (isSaving) => <button>{isSaving && <i ref={spin}>+</i>} Save</button>],
  ["an ellipsis", (isSaving) => <button>{isSaving ? "Saving…" : "Save"}</button>],
  [
    "a pending button that no longer submits",
    (isSaving) => (
      <button type={isSaving ? "button" : "submit"} aria-disabled={isSaving}>
        Save
      </button>
    ),
  ],
  ["disabled fields", () => SAVE],
])("%s keeps the call waiting for a late error", async (sign, foot) => {
  const call = mountForm(
    (phase) => (
      <>
        <fieldset disabled={sign === "disabled fields" && phase === "saving"}>
          <input name="email" aria-invalid={phase === "answered"} aria-errormessage="error" />
          <p id="error">{phase === "answered" && "Taken"}</p>
        </fieldset>
        {foot(phase === "saving")}
      </>
    ),
    600,
  );
  expect((await call()).fields).toEqual({ email: "Taken" });
});

test("a form that shows no answer is a success with a warning", async () => {
  const call = mountForm(() => (
    <>
      <input name="email" />
      {SAVE}
    </>
  ));
  expect(await call()).toEqual({
    doubts: ["The form showed no answer. It was submitted, but the app may still reject it."],
  });
});

describe("a form that shows nothing while its `onSubmit` is pending", () => {
  function callWith(answer) {
    function Silent() {
      const form = useFormTool({ id: "form", desc: "form", kind: "read" });
      const [error, setError] = useState("");
      async function send(event) {
        event.preventDefault();
        await new Promise((resolve) => setTimeout(resolve, 500));
        setError(answer());
      }
      return (
        <form ref={form} onSubmit={send}>
          <input name="email" aria-invalid={error !== ""} aria-errormessage="error" />
          <p id="error">{error}</p>
          {SAVE}
        </form>
      );
    }
    return mountLive(<Silent />, { timeouts: { expect: 200 } }).call("form", { email: "a@b.c" });
  }

  test("is waited for", async () => {
    expect((await callWith(() => "Taken")).error?.fields).toEqual({ email: "Taken" });
    expect((await callWith(() => "")).ok).toBe(true);
  });

  test("fails if that throws, and the page still hears of the error", async () => {
    const heard = new Promise<PromiseRejectionEvent>((resolve) =>
      addEventListener("unhandledrejection", resolve, { once: true }),
    );
    const { error } = await callWith(() => {
      throw new Error("The server is down");
    });
    expect(error?.message).toContain("The server is down");
    expect((await heard).reason.message).toBe("The server is down");
  });
});

test("a button that is disabled while a field is being checked is waited for", async () => {
  function Checked({ email }) {
    const [checked, setChecked] = useState("");
    useEffect(() => void setTimeout(setChecked, 500, email), [email]);
    return <button disabled={checked !== email}>{checked === email ? "Save" : "Checking…"}</button>;
  }
  const call = mountForm((_, email) => [
    <input key="email" name="email" />,
    <Checked key="save" email={email} />,
  ]);
  expect((await call()).fields).toBeUndefined();
});

describe("plain text that appears after the submission", () => {
  const after = (text, rest) =>
    mountForm(
      (phase) => (
        <>
          <input name="email" />
          {phase === "answered" && text}
          {rest}
          {SAVE}
        </>
      ),
      20,
    );

  test.each([
    ["between two fields", <p key="">Taken</p>, <input key="name" name="name" />],
    [
      "in red",
      <p key="" style={{ color: "#d32f2f" }}>
        Taken
      </p>,
      null,
    ],
    [
      "in a red of another colour space",
      <p key="" style={{ color: "oklch(63.7% 0.237 25.3)" }}>
        Taken
      </p>,
      null,
    ],
  ])("%s is an error", async (_, text, rest) => {
    expect((await after(text, rest)()).fields).toEqual({ email: "Taken" });
  });

  test.each([
    [
      "in green",
      <p key="" style={{ color: "green" }}>
        Looks good
      </p>,
    ],
    [
      "with a new field",
      <p key="">
        Enter the code <input name="code" />
      </p>,
    ],
    [
      "as a status",
      <p key="" role="status">
        Saved
      </p>,
    ],
  ])("%s is not", async (_, text) => {
    expect((await after(text, <input name="name" />)()).fields).toBeUndefined();
  });

  test("just before the button may be either, and is quoted in a warning", async () => {
    expect(await after(<p>Done</p>, null)()).toEqual({
      doubts: ['The page shows ["Done"], which may be an error.'],
    });
  });
});

describe("plain text that appears while the form is filled in", () => {
  const during = (textFor, delay?: number) =>
    mountForm(
      (phase, email) => (
        <>
          <input name="email" />
          {textFor(email) && <p>{textFor(email)}</p>}
          <button disabled={phase === "saving"}>Save</button>
        </>
      ),
      delay,
    );
  const invalid = (email) => email === "x" && "Not an address";

  test("is an error for as long as it stays", async () => {
    const call = during(invalid);
    expect((await call("x")).fields).toEqual({ email: "Not an address" });
    expect((await call("x")).fields).toEqual({ email: "Not an address" });
    expect((await call()).fields).toBeUndefined();
  });

  test.each([
    ["the app went to work all the same", invalid, 150, "x"],
    ["it is a counter", (email) => `${email.length} characters`, undefined, "x"],
    ["it is a preview", (email) => email && `We will write to ${email}`, undefined, "ada@b.c"],
  ])("is no error if %s", async (_, textFor, delay, email) => {
    expect((await during(textFor, delay)(email)).fields).toBeUndefined();
  });
});

test("a custom select's param is named by its hidden input or its label, never by its value", () => {
  const select = (name) => (
    <div>
      <span id={`${name}-label`}>{name}</span>
      <button type="button" aria-haspopup="listbox" aria-labelledby={`${name}-value ${name}-label`}>
        <span id={`${name}-value`}>Choose one</span>
      </button>
    </div>
  );
  const fields = () => (
    <>
      <div>
        {select("Fruit")}
        <input type="hidden" name="fruit_id" />
      </div>
      {select("Size")}
      <input type="hidden" name="token" />
    </>
  );
  const executor = mountLive(<Slow delay={0}>{fields}</Slow>);
  expect(Object.keys(listed(executor, "form").inputSchema.properties)).toEqual([
    "fruit_id",
    "Size",
  ]);
});
