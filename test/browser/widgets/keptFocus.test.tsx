/* oxlint-disable jsx-a11y/no-autofocus -- it is what is tested */
import Dialog from "@mui/material/Dialog";
import { Modal } from "antd";
import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { Assistant } from "surehand/assistant";
import { useAgentTool, useFlow } from "surehand/react";
import { describe, expect, test, vi } from "vitest";
import { userEvent } from "vitest/browser";
import { SimulatedClock } from "xstate";
import { byId, Tool } from "../../dom/tools.tsx";
import { RadixModal } from "./modals.tsx";
import { mountLive } from "./mountLive.tsx";
import { commitComposition, compose } from "./realInput.ts";

const OK = { ok: true };
const CLEAR_OF_PANEL = { position: "fixed", top: 60, left: 60 };
const textOf = (field) => field.value ?? field.textContent;

function Native({ open, children }) {
  const ref = useRef(null);
  useLayoutEffect(() => (open ? ref.current.showModal() : ref.current.close()), [open]);
  return <dialog ref={ref}>{open && children}</dialog>;
}

function Unmounting({ open, children }) {
  return open && <Native open>{children}</Native>;
}

/** As React Aria and Headless UI do, it makes the rest of the page inert. */
function Inert({ open, children }) {
  useEffect(() => void (byId("page").inert = open), [open]);
  return (
    open && (
      <div role="dialog" aria-modal tabIndex={-1}>
        {children}
      </div>
    )
  );
}

const DIALOGS = [
  ["a native dialog", Native],
  ["a native dialog that unmounts while open", Unmounting],
  ["a dialog that sets inert", Inert],
  ["a Radix dialog", RadixModal],
  ["an MUI dialog", (props) => <Dialog transitionDuration={0} {...props} />],
  [
    "an Ant Design dialog",
    (props) => <Modal transitionName="" maskTransitionName="" destroyOnHidden {...props} />,
  ],
];

function Editor({ dialog: Box, onSave = () => {}, between = () => {}, children }) {
  const [open, setOpen] = useState(false);
  useAgentTool({ id: "show", desc: "show", kind: "read", run: () => setOpen(true) });
  useAgentTool({
    id: "show_later",
    desc: "show later",
    kind: "read",
    run: () => void setTimeout(() => setOpen(true), 20),
  });
  useAgentTool({ id: "between", desc: "between", kind: "read", run: async () => between() });
  useFlow({
    id: "rename",
    desc: "rename",
    steps: [
      { action: "edit" },
      { action: "between" },
      { action: "name", args: { text: "new" } },
      { action: "between" },
      { action: "save" },
    ],
  });

  function save(event) {
    event.preventDefault();
    onSave(byId("name").value);
    setOpen(false);
  }

  return (
    <>
      <div id="page">
        {children}
        <Tool id="edit" onClick={() => setOpen(true)}>
          Edit
        </Tool>
      </div>
      <Box open={open}>
        <form onSubmit={save}>
          <Tool id="name" as="input" autoFocus style={CLEAR_OF_PANEL} />
          <Tool id="save">Save</Tool>
        </form>
      </Box>
    </>
  );
}

const FIELDS = [
  [
    "the assistant's field",
    <Assistant key="it" api="/never-called" defaultOpen />,
    () => document.querySelector(".sh-composer textarea"),
  ],
  ["a field of the app", <input key="it" id="mine" />, () => byId("mine")],
];

/** Leaves "ad" in the field, with the caret between the letters. */
async function startTyping(find) {
  const field = await vi.waitUntil(find);
  field.focus();
  await userEvent.keyboard("ad{ArrowLeft}");
  return field;
}

describe.each(DIALOGS)("when a call opens %s", (_, dialog) => {
  describe.each(FIELDS)("the keys stay in %s", (_name, ui, find) => {
    test("between a flow's steps and after it", async () => {
      const onSave = vi.fn();
      const between = () => userEvent.keyboard("b");
      const executor = mountLive(<Editor {...{ dialog, onSave, between }}>{ui}</Editor>);
      const field = await startTyping(find);
      expect(await executor.call("rename")).toMatchObject(OK);
      await userEvent.keyboard("c");
      expect([field.value, onSave.mock.calls]).toEqual(["abbcd", [["new"]]]);
    });

    test.each(["show", "show_later", "edit"])("after %s, until a click", async (id) => {
      const executor = mountLive(<Editor dialog={dialog}>{ui}</Editor>);
      const field = await startTyping(find);
      expect(await executor.call(id)).toMatchObject(OK);
      await vi.waitUntil(() => byId("name"));
      await userEvent.keyboard("bx{Backspace}c");
      await userEvent.click(byId("name"));
      await userEvent.keyboard("own");
      expect([field.value, byId("name").value]).toEqual(["abcd", "own"]);
    });
  });

  test("Enter submits the person's form, and not the dialog's", async () => {
    const [onSave, onSend] = [vi.fn(), vi.fn()];
    function Chat() {
      const [text, setText] = useState("");
      function send(event) {
        event.preventDefault();
        onSend(text);
        setText("");
      }
      return (
        <form onSubmit={send}>
          <input id="mine" value={text} onChange={({ target }) => setText(target.value)} />
        </form>
      );
    }
    const executor = mountLive(
      <Editor dialog={dialog} onSave={onSave}>
        <Chat />
      </Editor>,
    );
    const field = await startTyping(() => byId("mine"));
    await executor.call("show");
    await userEvent.keyboard("b{Enter}next");
    expect([onSend.mock.calls, onSave.mock.calls, field.value]).toEqual([[["abd"]], [], "next"]);
  });

  test("an editor has all its keys once the dialog has closed", async () => {
    const executor = mountLive(
      <Editor dialog={dialog} between={() => userEvent.keyboard("b")}>
        <div id="mine" contentEditable />
      </Editor>,
    );
    const field = await startTyping(() => byId("mine"));
    expect(await executor.call("rename")).toMatchObject(OK);
    await userEvent.keyboard("c");
    expect(textOf(field)).toBe("abbcd");
  });

  test("it takes the focus as usual if nobody is typing", async () => {
    const executor = mountLive(<Editor dialog={dialog} />);
    await executor.call("show");
    await expect
      .poll(() => byId("name").closest("dialog, [role=dialog]").contains(document.activeElement))
      .toBe(true);
  });
});

test.each([
  ["Tab goes into", "{Tab}", () => byId("name").form.contains(document.activeElement)],
  ["Escape closes", "{Escape}", () => !document.querySelector("dialog").open],
])("%s a native dialog that covers the person's field", async (_, key, holds) => {
  const executor = mountLive(<Editor dialog={Native}>{FIELDS[1][1]}</Editor>);
  await startTyping(() => byId("mine"));
  await executor.call("show");
  await userEvent.keyboard(key);
  await expect.poll(holds).toBe(true);
});

test("an input method writes in a field behind a native dialog", async () => {
  const executor = mountLive(<Editor dialog={Native}>{FIELDS[1][1]}</Editor>);
  const field = await startTyping(() => byId("mine"));
  await executor.call("show");
  await compose("nihao");
  await commitComposition("你好");
  expect(field.value).toBe("a你好d");
});

describe("shortly after a call", () => {
  async function afterCall(props = {}, options = {}) {
    const executor = mountLive(
      <>
        <input id="mine" {...props} />
        <input id="other" />
        <Tool id="it" />
      </>,
      options,
    );
    byId("mine").focus();
    await executor.call("it");
    return executor;
  }
  const values = () => [byId("mine").value, byId("other").value];

  test("a field that the app focuses gives the focus back, and the person's hears nothing", async () => {
    const heard = vi.fn();
    await afterCall({ defaultValue: "a", onBlur: heard });
    byId("other").focus();
    await expect.element(byId("mine")).toHaveFocus();
    expect(heard).not.toHaveBeenCalled();
  });

  test("the first key of a new text finds its field, whose handlers hear it", async () => {
    const onKeyDown = vi.fn();
    await afterCall({ onKeyDown });
    byId("other").focus();
    await userEvent.keyboard("hi");
    expect([values(), onKeyDown.mock.calls.length]).toEqual([["hi", ""], 2]);
  });

  test("a script can fill another field without keys", async () => {
    await afterCall();
    byId("other").focus();
    await commitComposition("filled");
    expect(values()).toEqual(["", "filled"]);
  });

  test("a simulated click moves the focus", async () => {
    await afterCall({ defaultValue: "a" });
    byId("other").dispatchEvent(new PointerEvent("pointerdown", { bubbles: true }));
    byId("other").focus();
    await userEvent.keyboard("b");
    expect(values()).toEqual(["a", "b"]);
  });

  const focusOther = () => byId("other").focus();
  test.each([
    ["Tab", {}, "a{Tab}b"],
    ["Enter", { onKeyDown: ({ key }) => key === "Enter" && focusOther() }, "a{Enter}b"],
    ["the last digit of a code", { maxLength: 1, onChange: focusOther }, "ab"],
  ])("the person leaves their field with %s, and it hears one blur", async (_, props, keys) => {
    const onBlur = vi.fn();
    await afterCall({ ...props, onBlur });
    await userEvent.keyboard(keys);
    expect([values(), onBlur.mock.calls.length]).toEqual([["a", "b"], 1]);
  });

  test.each([
    ["their Enter", "a{Enter}", ["a", "b"]],
    ["their Enter, but not once they have typed on", "a{Enter}c", ["acb", ""]],
  ])("the app may move the focus later for %s", async (_, keys, expected) => {
    await afterCall();
    await userEvent.keyboard(keys);
    focusOther();
    await userEvent.keyboard("b");
    expect(values()).toEqual(expected);
  });

  test("the app may move the focus later for their Tab", async () => {
    await afterCall();
    byId("other").value = "x";
    await userEvent.keyboard("a{Tab}");
    byId("mine").focus();
    await userEvent.keyboard("b");
    expect(values()).toEqual(["ab", "x"]);
  });

  test("the focus stays the app's if the call was read_page", async () => {
    const executor = mountLive(["mine", "other"].map((id) => <input key={id} id={id} />));
    await startTyping(() => byId("mine"));
    await executor.call("read_page");
    focusOther();
    await userEvent.keyboard("b");
    expect(values()).toEqual(["ad", "b"]);
  });

  test("the focus is the app's again after three seconds", async () => {
    const clock = new SimulatedClock();
    await afterCall({ defaultValue: "a" }, { clock });
    clock.increment(3_000);
    byId("other").focus();
    await userEvent.keyboard("b");
    expect(values()).toEqual(["a", "b"]);
  });
});

test("a field in the same shadow root does not get the person's keys", async () => {
  const executor = mountLive(
    <>
      <div id="place" />
      <Tool id="it" />
    </>,
  );
  const root = byId("place").attachShadow({ mode: "open" });
  root.innerHTML = "<input><input>";
  const field = await startTyping(() => root.firstChild);
  await executor.call("it");
  root.lastChild.focus();
  await userEvent.keyboard("b");
  expect([field.value, root.lastChild.value]).toEqual(["abd", ""]);
});
