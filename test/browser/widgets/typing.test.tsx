import { DropdownMenu, Popover, Select } from "radix-ui";
import { useState } from "react";
import { ConfirmPrompt } from "surehand/react";
import { describe, expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import * as z from "zod";
import { byId, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { RadixModal } from "./modals.tsx";
import { commitComposition, compose } from "./realInput.ts";

const textOf = (field) => field.value ?? field.textContent;
const OK = { ok: true };

/** The person's field, made outside React so that it can be in any kind of root. */
function addField(html, mode) {
  const root = mode ? byId("place").attachShadow({ mode }) : byId("place");
  root.innerHTML = html;
  return root.firstElementChild;
}
const Place = ({ as: Tag = "div" }) => <Tag id="place" />;

/** Leaves "abcd" in the field, with "bc" selected backwards. */
async function startTyping(field) {
  field.focus();
  await userEvent.keyboard("abcd{ArrowLeft}{Shift>}{ArrowLeft}{ArrowLeft}{/Shift}");
}

/** Extends the selection to "abc" and replaces it, which gives "Xd" only if all was kept. */
async function typeOn(field) {
  await userEvent.keyboard("{Shift>}{ArrowLeft}{/Shift}X");
  return textOf(field);
}

function Fruit() {
  const tool = { action: "select", params: z.object({ value: z.enum(["Pear"]) }) };
  return (
    <Select.Root>
      <Tool id="it" as={Select.Trigger} aria-label="Fruit" tool={tool}>
        <Select.Value placeholder="Choose" />
      </Tool>
      <Select.Content>
        {["Pear", "Xigua"].map((name) => (
          <Select.Item key={name} value={name}>
            <Select.ItemText>{name}</Select.ItemText>
          </Select.Item>
        ))}
      </Select.Content>
    </Select.Root>
  );
}

const markClicked = ({ target }) => (target.textContent = "new");
const NEW = { text: "new" };

/** Each control holds "new" after its call. */
const CONTROLS = [
  ["a fill of an input", <Tool key="it" id="it" as="input" />, NEW],
  ["a fill of an editor", <Tool key="it" id="it" as="div" contentEditable />, NEW],
  [
    "a click on a button",
    <Tool key="it" id="it" onClick={({ target }) => (target.value = "new")} />,
    {},
  ],
  [
    "a click on text",
    <Tool key="it" id="it" as="p" style={{ height: 20 }} onClick={markClicked} />,
    {},
  ],
  [
    "a key press",
    <Tool key="it" id="it" as="input" defaultValue="ne" tool={{ action: "press" }} />,
    { key: "w" },
  ],
  [
    "a choice in a select",
    <Tool key="it" id="it" as="select">
      <option>old</option>
      <option>new</option>
    </Tool>,
    { value: "new" },
  ],
];

inBothModes((mount) => {
  async function mountAndType(ui, html = "<input>", mode = "") {
    const { executor } = mount(
      <>
        <Place as="my-field" />
        {ui}
      </>,
    );
    const field = addField(html, mode);
    await startTyping(field);
    return { executor, field };
  }

  describe.each([
    ["an input", "<input>"],
    ["an email input", '<input type="email">'],
    ["a textarea", "<textarea></textarea>"],
    ["an editor", "<div contenteditable></div>"],
    ["an input in a shadow root", "<input>", "open"],
    ["an editor in a shadow root", "<div contenteditable></div>", "open"],
  ])("a person who types in %s", (_, html, mode) => {
    test.each(CONTROLS)("is not disturbed by %s", async (_name, control, args) => {
      const { executor, field } = await mountAndType(control, html, mode);
      const heard = vi.fn();
      for (const type of ["focus", "blur", "keyup"]) field.addEventListener(type, heard);
      expect(await executor.call("it", args)).toMatchObject(OK);
      expect(heard).not.toHaveBeenCalled();
      expect([await typeOn(field), textOf(byId("it"))]).toEqual(["Xd", "new"]);
    });

    test("has the focus back after a custom select has opened and closed", async () => {
      const { executor, field } = await mountAndType(<Fruit />, html, mode);
      const refocused = new Promise((resolve) => byId("it").addEventListener("focus", resolve));
      expect(await executor.call("it", { value: "Pear" })).toMatchObject(OK);
      await refocused;
      expect([await typeOn(field), byId("it").textContent]).toEqual(["Xd", "Pear"]);
    });
  });

  test.each(CONTROLS)(
    "an input method's composition goes on after %s",
    async (_, control, args) => {
      const { executor, field } = await mountAndType(control);
      await compose("ni");
      expect(await executor.call("it", args)).toMatchObject(OK);
      await compose("nihao");
      await commitComposition("你好");
      expect([field.value, textOf(byId("it"))]).toEqual(["a你好d", "new"]);
    },
  );

  test.each(CONTROLS)(
    "a field in a closed shadow root keeps the focus after %s",
    async (_, control, args) => {
      const { executor, field } = await mountAndType(control, "<input>", "closed");
      await executor.call("it", args);
      expect([await typeOn(field), textOf(byId("it"))]).toEqual(["Xd", "new"]);
    },
  );

  test.each(CONTROLS)("a field in a frame keeps the focus after %s", async (_, control, args) => {
    const { executor } = mount(
      <>
        <Place />
        {control}
      </>,
    );
    const { body } = addField("<iframe></iframe>").contentDocument;
    body.innerHTML = "<input>";
    await startTyping(body.firstChild);
    await executor.call("it", args);
    expect([await typeOn(body.firstChild), textOf(byId("it"))]).toEqual(["Xd", "new"]);
  });

  test.each([
    ["a handler", <Tool key="it" id="it" onClick={() => byId("other").focus()} />],
    ["a label", <Tool key="it" id="it" as="label" htmlFor="other" style={{ padding: 9 }} />],
  ])("the focus comes back when %s moves it to another field", async (_, control) => {
    const { executor, field } = await mountAndType(
      <>
        {control}
        <input id="other" />
      </>,
    );
    expect(await executor.call("it")).toMatchObject(OK);
    expect([await typeOn(field), byId("other").value]).toEqual(["Xd", ""]);
  });

  test.each(["input", "div"])(
    "the agent's %s hears one focus and one blur around a fill",
    async (as) => {
      const heard = [];
      const note = ({ type, target }) => heard.push(`${type} ${textOf(target)}`);
      const { executor } = await mountAndType(
        <Tool id="it" as={as} contentEditable={as === "div"} onFocus={note} onBlur={note} />,
      );
      await executor.call("it", NEW);
      expect(heard).toEqual(["focus ", "blur new"]);
    },
  );

  test("a field in a Radix dialog commits on blur while the person types in that dialog", async () => {
    const onBlur = vi.fn();
    const { executor } = mount(
      <RadixModal>
        <input id="note" />
        <Tool id="it" as="input" onBlur={onBlur} />
      </RadixModal>,
    );
    await startTyping(byId("note"));
    await executor.call("it", NEW);
    expect([await typeOn(byId("note")), onBlur.mock.calls.length]).toEqual(["Xd", 1]);
  });

  test("a field that the agent focused is the person's once they type in it", async () => {
    const { executor } = mount(
      <>
        <Tool id="first" as="input" />
        <Tool id="second" as="input" />
      </>,
    );
    await executor.call("first", NEW);
    await executor.call("second", NEW);
    await userEvent.keyboard("1");
    await executor.call("first", { text: "old" });
    await userEvent.keyboard("2");
    expect([byId("first").value, byId("second").value]).toEqual(["old", "new12"]);
  });

  test("text that the agent puts in the person's field is committed before its next click", async () => {
    const heard = [];
    const note = ({ type }) => heard.push(type);
    const { executor } = mount(
      <>
        <Tool id="it" as="input" onBlur={note} />
        <Tool id="save" onClick={note} />
      </>,
    );
    await userEvent.click(byId("it"));
    await executor.call("it", NEW);
    await executor.call("save");
    expect([heard, document.activeElement]).toEqual([["blur", "click"], byId("it")]);
  });

  test("an inline editor stays open for the agent, and gets none of the person's keys", async () => {
    function Title() {
      const [title, setTitle] = useState("old");
      if (title)
        return (
          <Tool key="show" id="title" onClick={() => setTitle("")}>
            {title}
          </Tool>
        );
      const onBlur = ({ target }) => setTitle(target.value || "empty");
      return (
        <div>
          {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it is what is tested */}
          <Tool id="edit" as="input" autoFocus onBlur={onBlur} />
          <Tool id="save" />
        </div>
      );
    }
    const { executor, field } = await mountAndType(<Title />);
    await executor.call("title");
    expect(await typeOn(field)).toBe("Xd");
    expect(await executor.call("edit", NEW)).toMatchObject(OK);
    expect(await executor.call("save")).toMatchObject(OK);
    expect(byId("title").textContent).toBe("new");
  });

  test("a list of suggestions stays open until the person moves on", async () => {
    function Search() {
      const [open, setOpen] = useState(false);
      return (
        <Tool
          id="it"
          as="input"
          aria-expanded={open}
          onFocus={() => setOpen(true)}
          onBlur={() => setOpen(false)}
        />
      );
    }
    const { executor, field } = await mountAndType(
      <>
        <Search />
        <button id="away">Away</button>
      </>,
    );
    await executor.call("it", NEW);
    expect([await typeOn(field), byId("it").ariaExpanded]).toEqual(["Xd", "true"]);
    await userEvent.click(byId("away"));
    expect(byId("it").ariaExpanded).toBe("false");
  });

  test("a menu stays open for the agent, and gets none of the person's keys", async () => {
    const onSelect = vi.fn();
    const { executor, field } = await mountAndType(
      <DropdownMenu.Root>
        <Tool id="menu" as={DropdownMenu.Trigger}>
          Menu
        </Tool>
        <DropdownMenu.Content>
          <Tool id="rename" as={DropdownMenu.Item} onSelect={onSelect}>
            Rename
          </Tool>
        </DropdownMenu.Content>
      </DropdownMenu.Root>,
    );
    await executor.call("menu");
    expect(await typeOn(field)).toBe("Xd");
    const refocused = new Promise((resolve) => byId("menu").addEventListener("focus", resolve));
    await executor.call("rename");
    await refocused;
    await userEvent.keyboard(" ");
    expect([field.value, onSelect.mock.calls.length]).toEqual(["X d", 1]);
  });

  test("a popover leaves the person their focus, and returns it to its button once they have used it", async () => {
    const { executor, field } = await mountAndType(
      <Popover.Root>
        <Tool id="filter" as={Popover.Trigger}>
          Filter
        </Tool>
        <Popover.Content>
          <input id="query" />
        </Popover.Content>
      </Popover.Root>,
    );
    const onBlur = vi.fn();
    field.addEventListener("blur", onBlur);
    await executor.call("filter");
    expect([await typeOn(field), onBlur.mock.calls.length]).toEqual(["Xd", 0]);
    await userEvent.click(byId("query"));
    await userEvent.keyboard("{Escape}");
    await expect.element(byId("filter")).toHaveFocus();
  });

  test("a prompt leaves the focus with a person who types an email address", async () => {
    const { executor, field } = await mountAndType(
      <>
        <Tool id="it" tool={{ kind: "danger" }} />
        <ConfirmPrompt />
      </>,
      '<input type="email">',
    );
    void executor.call("it");
    await expect.element(page.getByRole("alertdialog")).toBeVisible();
    expect(await typeOn(field)).toBe("Xd");
  });
});
