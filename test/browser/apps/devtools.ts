import type { Page } from "playwright";
import { devtoolsLabels } from "surehand/devtools";

/** The devtools panel, as a person uses it. */
export function devtoolsOf(page: Page, language: "en" | "zh" = "en") {
  const labels = devtoolsLabels[language];
  const panel = page.getByRole("complementary", { name: labels.title });
  const item = (name: string) => panel.getByRole("listitem", { name, exact: true });

  async function action(id: string) {
    await panel.getByRole("tab", { name: labels.actions, exact: true }).click();
    return item(id);
  }

  return {
    panel,
    action,
    async call(id: string, args: Record<string, string> = {}) {
      const card = await action(id);
      const toggle = card.getByRole("button", { name: id });
      if ((await toggle.getAttribute("aria-expanded")) === "false") await toggle.click();
      for (const [name, value] of Object.entries(args)) {
        const field = card.getByLabel(name, { exact: true });
        const isSelect = await field.evaluate((element) => element.localName === "select");
        await (isSelect ? field.selectOption({ label: value }) : field.fill(value));
      }
      await card.getByRole("button", { name: labels.call, exact: true }).click();
    },
    /** The receipt under Recent actions → Diagnostics of the action's latest call. */
    async receipt(id: string) {
      await panel.getByRole("tab", { name: labels.recent }).click();
      await item(id).first().getByRole("button", { name: labels.diagnostics }).first().click();
      return JSON.parse(
        await panel.getByRole("group", { name: labels.receipt, exact: true }).innerText(),
      );
    },
  };
}
