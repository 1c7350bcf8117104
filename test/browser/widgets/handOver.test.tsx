import { DatePicker, LocalizationProvider } from "@mui/x-date-pickers";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { Plugin } from "@tiptap/pm/state";
import { EditorContent, Extension, useEditor } from "@tiptap/react";
import StarterKit from "@tiptap/starter-kit";
import * as antd from "antd";
import dayjs from "dayjs";
import { unstable_OneTimePasswordField as Otp } from "radix-ui";
import { useMemo, useRef, useState } from "react";
import { debounceTime, Subject } from "rxjs";
import { useElementTool, useFormTool } from "surehand/react";
import { describe, expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { mountWidget } from "./controlled.tsx";
import { mountForm } from "./mountForm.tsx";
import { mountLive } from "./mountLive.tsx";

// What a widget hands to the app, and when. Each test asserts on what the app received or sent.

function useDebounced(report, delay) {
  const timer = useRef(0);
  return (value) => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => report(value), delay);
  };
}

describe("an editor with no `value`", () => {
  const OLD = "<p><strong>Old</strong> text</p>";
  const tiptap =
    ({ on = "onUpdate", delay = 0, allows = (_text) => true }) =>
    ({ tool, value, set }) => {
      const later = useDebounced(set, delay);
      const filter = new Plugin({ filterTransaction: ({ doc }) => allows(doc.textContent) });
      const editor = useEditor({
        extensions: [StarterKit, Extension.create({ addProseMirrorPlugins: () => [filter] })],
        content: value,
        [on]: (event) => (delay ? later : set)(event.editor.getText()),
      });
      return <EditorContent ref={tool} editor={editor} />;
    };

  test("is submitted only after its debounce, and the page gets its timers back", async () => {
    const { setTimeout, setInterval } = globalThis;
    await mountForm(tiptap({ delay: 1500 }), OLD).expectSent(["New"], "New");
    expect([globalThis.setTimeout, globalThis.setInterval]).toEqual([setTimeout, setInterval]);
  });

  test.each([
    ["after a debounce", { delay: 200 }],
    ["on blur", { on: "onBlur" }],
  ])("that reports %s has done so when an element tool ends", async (_, options) => {
    await mountWidget(tiptap(options), { initial: OLD }).expectValue({ text: "New" }, "New");
  });

  test("is not submitted when its model filters the change", async () => {
    const form = mountForm(tiptap({ allows: (text) => text.length <= 8 }), OLD);
    await form.expectUnsent(["Far too long"], 'It still shows "Old text"');
    await form.expectSent(["Short"], "Short");
  });

  test("is not believed when it draws text that its model does not have", async () => {
    function copy(event) {
      event.clipboardData.setData("text/plain", "Old");
      event.preventDefault();
    }
    const html = { __html: "Old" };
    const Editor = () => <div contentEditable onCopy={copy} dangerouslySetInnerHTML={html} />;
    await mountForm(Editor, "Old").expectUnsent(["New"], 'It still shows "Old"');
    expect(document.querySelector("[contenteditable]").textContent).toBe("Old");
  });

  test("is not believed when React draws its model, and has been given nothing new", async () => {
    function copy(event) {
      event.clipboardData.setData("text/plain", event.currentTarget.textContent);
      event.preventDefault();
    }
    const Editor = ({ value }) => (
      <div contentEditable suppressContentEditableWarning onCopy={copy}>
        <p>{value}</p>
      </div>
    );
    await mountForm(Editor, "Old").expectUnsent(["One\nTwo"], 'It still shows "Old"');
    expect(document.querySelector("[contenteditable]").innerHTML).toBe("<p>Old</p>");
  });

  test("is empty when it shows only its placeholder", async () => {
    const PLACEHOLDER = '<span contenteditable="false" style="pointer-events: none">Write</span>';
    const html = { __html: "Old" };
    function Editor({ set }) {
      function report({ currentTarget: editor }) {
        set(editor.textContent);
        if (editor.textContent === "") editor.innerHTML = PLACEHOLDER;
      }
      return <div contentEditable onInput={report} dangerouslySetInnerHTML={html} />;
    }
    await mountForm(Editor, "Old").expectSent([""], "");
  });
});

test("a plain input is submitted only after its debounce", async () => {
  function Input({ set }) {
    const [texts] = useState(() => {
      const subject = new Subject();
      subject.pipe(debounceTime(200)).subscribe(set);
      return subject;
    });
    return <input name="title" onChange={({ target }) => texts.next(target.value)} />;
  }
  await mountForm(Input, "").expectSent(["New"], "New");
});

describe("Ant Design's tags", () => {
  const tags =
    (props = {}) =>
    ({ value, set }) => (
      <>
        <antd.Select
          mode="tags"
          aria-label="Tags"
          style={{ width: 300 }}
          tokenSeparators={[","]}
          value={value}
          onChange={set}
          {...props}
        />
        <input name="note" />
      </>
    );

  test("keep no part of a tag that has a separator in it", async () => {
    const { expectUnsent } = mountForm(tags(), ["red"]);
    await expectUnsent(["a,b"], "splits this text");
    await expectUnsent(["red,b"], "splits this text");
    await expectUnsent([["c,d"]], "splits this text");
  });

  test("keep an old tag that is such a part and is not shown", async () => {
    await mountForm(tags({ maxTagCount: 1 }), ["red", "b"]).expectUnsent(["a,b"], "splits");
  });

  test.each([
    ["beside a tag", ["red"]],
    ["in a field that has no value yet", undefined],
  ])("ask for no approval of half-typed text %s, which is not sent", async (_, initial) => {
    const { executor, expectSent } = mountForm(tags(), initial);
    const asked = [];
    executor.onConfirm((request) => {
      asked.push(request.unsaved.map(({ risk, value }) => [risk, value]));
      request.decline();
    });
    await userEvent.click(document.querySelector('[role="combobox"]'));
    await userEvent.keyboard("hal");
    await expectSent([undefined, "Hi"], initial);
    expect(asked).toEqual([]);

    // Leaving the field makes the text a tag.
    await userEvent.tab();
    await executor.call("form", { note: "Ho" });
    expect(asked).toEqual([[["sent", [...(initial ?? []), "hal"].join(", ")]]]);
  });

  describe("with half-typed text that hides the old tags from the list", () => {
    async function mountTyping() {
      const form = mountForm(tags(), ["red"]);
      form.executor.onConfirm((request) => request.approve());
      await userEvent.click(document.querySelector('[role="combobox"]'));
      await userEvent.keyboard("hal");
      return form;
    }

    test.each([[["sea"]], [["red", "sea"]], [["red"]], [[]]])("are set to %j", async (wanted) => {
      await (await mountTyping()).expectSent([wanted], wanted);
    });

    test("keep the old tags and the text if the call fails", async () => {
      await (await mountTyping()).expectUnsent([["c,d"]], "splits this text");
      expect(document.querySelector('[role="combobox"]').value).toBe("hal");
    });
  });
});

describe("two MUI dates that bound each other", () => {
  const JANUARY = ["2024-01-10", "2024-01-20"];
  function Range({ value, set }) {
    const [start, end] = useMemo(() => value.map((it) => dayjs(it)), [value]);
    const change = (at) => (date) => set(value.with(at, date.format("YYYY-MM-DD")));
    return (
      <LocalizationProvider dateAdapter={AdapterDayjs}>
        <DatePicker label="Start" value={start} onChange={change(0)} />
        <DatePicker label="End" value={end} minDate={start} onChange={change(1)} />
      </LocalizationProvider>
    );
  }

  test("are not submitted with the start after the end, and are put back", async () => {
    const { expectUnsent } = mountForm(Range, JANUARY);
    await expectUnsent(["2024-06-01"], '"End" invalid');
    await expectUnsent([undefined, "2024-01-05"], "was put back");
    await expectUnsent(["2024-06-09", "2024-06-05"], "was put back");
    await expectUnsent(["2024-01-15", "2024-01-12"], "was put back");
  });

  test("move together past the old end", async () => {
    const JUNE = ["2024-06-01", "2024-06-05"];
    await mountForm(Range, JANUARY).expectSent(JUNE, JUNE);
  });
});

describe("a code that submits by itself", () => {
  /** The app refuses "0000", and empties the boxes after each try. */
  function mountCode({ hasEvent = true, hasName = false, delay = 0 } = {}) {
    const sent = [];
    function Verify() {
      const form = useFormTool({ id: "verify", desc: "Verify." });
      const field = useElementTool({ id: "fill", desc: "Enter the code.", action: "fill" });
      const [code, setCode] = useState("");
      const [status, setStatus] = useState("");
      const name = useRef(null);
      async function verify() {
        sent.push(code + (name.current?.value ?? ""));
        setStatus("checking");
        await new Promise((resolve) => setTimeout(resolve, 50));
        setStatus(code === "0000" ? "wrong" : "");
        setCode("");
      }
      const submitLater = useDebounced(() => document.querySelector("form").requestSubmit(), delay);
      const onComplete = hasEvent ? (delay ? submitLater : undefined) : verify;
      return (
        <form ref={form} onSubmit={(event) => (event.preventDefault(), verify())}>
          <Otp.Root
            ref={field}
            value={code}
            onValueChange={setCode}
            autoSubmit
            onAutoSubmit={onComplete}
            // Without a form of its own, the field only calls `onAutoSubmit`.
            form={hasEvent && !delay ? undefined : "none"}
          >
            {[0, 1, 2, 3].map((at) => (
              <Otp.Input key={at} />
            ))}
          </Otp.Root>
          {hasName && <input ref={name} name="name" />}
          {status === "wrong" && <p role="alert">The code is wrong</p>}
          <button disabled={status === "checking"}>Verify</button>
        </form>
      );
    }
    return { sent, executor: mountLive(<Verify />, { timeouts: { expect: 200 } }) };
  }

  test.each([
    ["at once", {}],
    ["after a moment", { delay: 100 }],
    ["with no submit event", { hasEvent: false }],
  ])("%s runs once, and the receipt has the app's answer", async (_, options) => {
    const { executor, sent } = mountCode(options);
    const refused = await executor.call("verify", { code: "0000" });
    expect(refused.error).toEqual({
      code: "FORM_INVALID",
      message: expect.stringContaining("The code is wrong"),
      fields: { code: "The code is wrong" },
    });
    expect((await executor.call("verify", { code: "4071" })).error).toBeUndefined();
    expect(sent).toEqual(["0000", "4071"]);
  });

  test("gives an element tool the app's answer too", async () => {
    const { executor, sent } = mountCode();
    const { error } = await executor.call("fill", { text: "0000" });
    expect(error.message).toContain("The code is wrong");
    expect((await executor.call("fill", { text: "4071" })).error).toBeUndefined();
    expect(sent).toEqual(["0000", "4071"]);
  });

  test("is entered after the fields that follow it", async () => {
    const { executor, sent } = mountCode({ hasName: true });
    expect((await executor.call("verify", { code: "4071", name: "Ada" })).error).toBeUndefined();
    expect(sent).toEqual(["4071Ada"]);
  });

  test("does not send the old code when that is put back", async () => {
    const Code = ({ value, set }) => (
      <Otp.Root autoSubmit value={value} onValueChange={(it) => set(it.replace("9", ""))}>
        {[0, 1, 2, 3].map((at) => (
          <Otp.Input key={at} />
        ))}
      </Otp.Root>
    );
    const { expectSent, expectUnsent } = mountForm(Code, "");
    await expectSent(["4071"], "4071");
    await expectUnsent(["12a4"], "does not take one of the code's characters");
    await expectUnsent(["1294"], "was put back");
  });
});
