import { DropdownMenu, Popover } from "radix-ui";
import { Devtools } from "surehand/devtools";
import { ConfirmPrompt } from "surehand/react";
import { describe, expect, test, vi } from "vitest";
import { page, userEvent } from "vitest/browser";
import { byId, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";
import { refused, succeeded } from "../../support/receipts.ts";
import { TRAPPING } from "./modals.tsx";

const button = (name) => page.getByRole("button", { name, exact: true });
const prompt = page.getByRole("alertdialog");
const declined = refused("name", "CONFIRMATION_DECLINED", "The person declined.");

inBothModes((mount) => {
  test.each([
    ["a menu", DropdownMenu, DropdownMenu.Item],
    ["a popover", Popover, "button"],
  ])("%s stays open while the person answers for a control in it", async (_, Popup, as) => {
    const onClick = vi.fn();
    const { executor } = mount(
      <Popup.Root defaultOpen>
        <Popup.Trigger>More</Popup.Trigger>
        <Popup.Portal>
          <Popup.Content>
            <Tool id="name" as={as} tool={{ confirm: "always" }} onClick={onClick}>
              Rename
            </Tool>
          </Popup.Content>
        </Popup.Portal>
        <ConfirmPrompt />
      </Popup.Root>,
    );
    await expect.element(byId("name")).toBeInViewport();
    const first = executor.call("name");
    await expect.element(prompt).toHaveFocus();
    await userEvent.keyboard("{Escape}");
    expect(await first).toEqual(declined);
    const second = executor.call("name");
    await button("Approve").click();
    expect(await second).toMatchObject({ ok: true });
    expect(onClick).toHaveBeenCalledOnce();
  });

  describe.each(TRAPPING)("above %s", (_, Modal, tag) => {
    const app = (confirm, panel) => (
      <>
        <Modal>
          <button hidden>Hidden</button>
          <button id="first">Help</button>
          <Tool id="name" as="input" aria-label="Name" tool={{ confirm }} />
        </Modal>
        <ConfirmPrompt />
        {panel}
      </>
    );

    async function ask(panel) {
      const receipt = mount(app("always", panel)).executor.call("name", { text: "Ada" });
      await expect.element(prompt).toHaveFocus();
      return { receipt };
    }

    test("the prompt is edited and approved by mouse, and the action runs in the modal", async () => {
      const { receipt } = await ask(<Devtools defaultOpen />);
      await prompt.getByRole("textbox").click();
      await userEvent.keyboard("{End}m");
      await button("Approve").click();
      expect(await receipt).toEqual(succeeded("name", { args: { text: "Adam" } }));
      await expect.element(byId("name")).toHaveValue("Adam");
    });

    test("the prompt is approved by keyboard", async () => {
      const { receipt } = await ask();
      await userEvent.keyboard("{Tab}{Tab}{Tab}");
      await expect.element(button("Approve")).toHaveFocus();
      await userEvent.keyboard("{Enter}");
      expect(await receipt).toEqual(succeeded("name"));
      await expect.element(byId("name")).toHaveValue("Ada");
    });

    test.each([
      ["mouse", () => button("Decline").click()],
      ["Escape", () => userEvent.keyboard("{Escape}")],
    ])("declining by %s leaves the modal open, with the focus", async (_way, decline) => {
      const { receipt } = await ask();
      await decline();
      expect(await receipt).toEqual(declined);
      await expect.element(byId("first")).toHaveFocus();
      await userEvent.keyboard("{Escape}");
      await expect.poll(() => byId("modal")).toBeNull();
    });

    test("the panel calls an action by mouse, and outlives the modal", async () => {
      mount(app(false, <Devtools />));
      await button("Surehand devtools").click();
      await page.getByRole("button", { name: /name$/ }).click();
      // With an offset, WebDriver skips its hit test, which WebKit fails for an input in a shadow root.
      await page.getByRole("textbox", { name: "text" }).click({ x: 1, y: 1 });
      await userEvent.keyboard("Ada");
      await button("Call").click();
      await expect.element(byId("name")).toHaveValue("Ada");
      await userEvent.click(byId("first"));
      await userEvent.keyboard("{Escape}");
      await expect.poll(() => byId("modal")).toBeNull();
      await button("Close devtools").click();
      await expect.element(button("Surehand devtools")).toBeVisible();
    });

    test("Escape after a click on the panel's text closes the panel alone", async () => {
      mount(app(false, <Devtools defaultOpen />));
      await page.getByRole("heading", { name: "Surehand devtools" }).click();
      await userEvent.keyboard("{Escape}");
      await expect.element(button("Surehand devtools")).toBeVisible();
      expect(byId("modal")).not.toBeNull();
    });

    test("F6 goes to the panel and back, and the panel works by keyboard", async () => {
      mount(app(false, <Devtools />));
      await userEvent.click(byId("name"));
      await userEvent.keyboard("{F6}{Enter}");
      await expect.element(button("Close devtools")).toBeVisible();
      const card = page.getByRole("button", { name: /name$/ }).element();
      for (let tabs = 0; tabs < 5 && !card.matches(":focus"); tabs++) await userEvent.tab();
      await userEvent.keyboard("{Enter}{Tab}Ada{Tab}{Enter}");
      await expect.element(byId("name")).toHaveValue("Ada");
      await expect.poll(() => button("Call").element().matches(":focus")).toBe(true);
      await userEvent.keyboard("{Escape}");
      await expect.element(button("Surehand devtools")).toBeVisible();
      await userEvent.keyboard("{F6}");
      await expect.element(byId("name")).toHaveFocus();
    });

    test("F6 never strands the focus outside an open prompt", async () => {
      const { receipt } = await ask();
      await userEvent.keyboard("{F6}");
      // Above a native modal the prompt is itself modal, and keeps the focus.
      await expect.element(tag === "dialog" ? prompt : byId("first")).toHaveFocus();
      await userEvent.keyboard("{F6}{Escape}");
      expect(await receipt).toEqual(declined);
      expect(byId("modal")).not.toBeNull();
    });
  });
});
