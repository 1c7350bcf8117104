import { Assistant } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { ConfirmPrompt, useAgentTool } from "surehand/react";
import { describe, expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { byId } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { TRAPPING } from "./modals.tsx";
import { MuiModal } from "./muiModal.tsx";

const button = (name) => page.getByRole("button", { name, exact: true });
const prompt = page.getByRole("alertdialog");
const BACK = "{Shift>}{Tab}{/Shift}";

function Pay() {
  useAgentTool({ id: "pay", desc: "Pay.", kind: "danger", run: () => {} });
  return <ConfirmPrompt />;
}

const fields = (
  <>
    <input id="name" aria-label="Name" />
    <button id="save">Save</button>
  </>
);

inBothModes((mount) => {
  describe.each([...TRAPPING, ["a MUI dialog", MuiModal]])("with %s open", (_, Modal, tag) => {
    const open = (inside, beside) =>
      mount(
        <>
          <Modal>{inside}</Modal>
          {beside}
        </>,
      );

    async function askWhileTyping(inside = fields) {
      const { executor } = open(inside, <Pay />);
      await userEvent.click(byId("name"));
      await userEvent.keyboard("Ad");
      const receipt = executor.call("pay");
      await expect.element(prompt).toBeVisible();
      return { receipt, isOpen: () => !executor.calls()[0].receipt };
    }

    test("typing goes on under a prompt, Tab reaches Approve, and the focus comes back", async () => {
      const { receipt, isOpen } = await askWhileTyping();
      await userEvent.keyboard("a L{Enter}{Tab}");
      await expect.element(byId("save")).toHaveFocus();
      await userEvent.keyboard("{Tab}");
      await expect.element(prompt).toHaveFocus();
      await userEvent.keyboard("{Enter} ");
      expect([byId("name").value, isOpen()]).toEqual(["Ada L", true]);

      await userEvent.keyboard("{Tab}{Tab}");
      await expect.element(button("Approve")).toHaveFocus();
      await userEvent.keyboard("{Enter}");
      expect(await receipt).toMatchObject({ ok: true });
      await expect.element(byId("name")).toHaveFocus();
    });

    test("Shift+Tab goes back from the prompt to the modal", async () => {
      await askWhileTyping();
      await userEvent.keyboard(`{Tab}{Tab}${BACK}`);
      await expect.element(byId("save")).toHaveFocus();
    });

    test("the prompt is reached from a modal that has only one control", async () => {
      await askWhileTyping(<input id="name" aria-label="Name" />);
      await userEvent.keyboard("{Tab}");
      await expect.element(prompt).toHaveFocus();
    });

    test("a control that uses Tab itself keeps it", async () => {
      function indent(event) {
        if (event.key !== "Tab") return;
        event.preventDefault();
        event.stopPropagation();
      }
      await askWhileTyping(
        <>
          <button>Help</button>
          <textarea id="name" aria-label="Code" onKeyDown={indent} />
        </>,
      );
      await userEvent.keyboard("{Tab}");
      await expect.element(byId("name")).toHaveFocus();
    });

    test("Tab reaches the assistant, which a screen reader can find, and goes back", async () => {
      open(fields, <Assistant api="/chat" />);
      await userEvent.click(byId("name"));
      await userEvent.keyboard("{Tab}{Tab}");
      await expect.element(button("Assistant")).toHaveFocus();
      await userEvent.keyboard("{Enter}Hello");
      await expect.element(page.getByRole("textbox", { name: "Message" })).toHaveValue("Hello");
      expect(document.activeElement.closest("[aria-hidden], [inert]")).toBeNull();
      await userEvent.keyboard(`{Escape}${BACK}`);
      await expect.element(byId("save")).toHaveFocus();
    });

    // After the last control of a native modal, the browser goes to its own toolbar.
    test.skipIf(tag === "dialog")("Tab goes round both panels, in both directions", async () => {
      open(
        fields,
        <>
          <Devtools />
          <Assistant api="/chat" />
        </>,
      );
      await userEvent.click(byId("name"));
      const ring = ["Save", "Surehand devtools", "Assistant"].map(button);
      for (const [key, stops] of [
        ["{Tab}", ring],
        [BACK, ring.toReversed()],
      ]) {
        for (const stop of stops) {
          await userEvent.keyboard(key);
          await expect.poll(() => stop.element().matches(":focus")).toBe(true);
        }
        await userEvent.keyboard(key);
        await expect.element(byId("name")).toHaveFocus();
      }
    });
  });
});
