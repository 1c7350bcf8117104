import axe from "axe-core";
import { assistantLabels } from "surehand/assistant";
import { devtoolsLabels } from "surehand/devtools";
import { confirmLabels } from "surehand/react";
import { expect, test } from "vitest";
import { devtoolsOf } from "./devtools.ts";
import { serve } from "./harness.ts";

const app = serve("start");

async function violationsOn(page) {
  const { violations } = await page.evaluate("axe.run()");
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
}

test.each([
  ["en", "light", "Delete “Buy oat milk”"],
  ["zh", "dark", "删除“买燕麦奶”"],
])(
  "axe finds no violation in the devtools, the prompt or the assistant (%s, %s)",
  async (language, colorScheme, request) => {
    const page = await app.open(`/?lang=${language}`, {
      colorScheme,
      allowedErrors: /request to \/api\/chat failed/,
    });
    await page.addScriptTag({ content: axe.source });
    const labels = devtoolsLabels[language];
    const devtools = devtoolsOf(page, language);
    const seen = {};
    const look = async (name) => (seen[name] = await violationsOn(page));

    await devtools.call("add_task", { text: " " });
    await devtools.panel
      .getByText(labels.errors.INVALID_PARAMS ?? "INVALID_PARAMS")
      .first()
      .waitFor();
    await look("the action list, with a form and a failure");

    await page.getByRole("textbox", { name: assistantLabels[language].message }).fill(request);
    await page.keyboard.press("Enter");
    await page.getByRole("alertdialog").waitFor();
    await devtools.panel.getByRole("tab", { name: labels.chart }).click();
    await look("the prompt, the live chart and a waiting call");

    await page.getByRole("button", { name: confirmLabels[language].approve, exact: true }).click();
    await devtools.call("rename_task", { record: "t2", text: "Call back" });
    await devtools.panel
      .getByText(labels.stateNames.succeeded ?? "succeeded", { exact: true })
      .first()
      .waitFor();
    await devtools.receipt("rename_task");
    await look("a flow's diagnostics, and a reply");

    for (const name of [labels.recent, labels.model]) {
      await devtools.panel.getByRole("tab", { name }).click();
      await look(name);
    }

    await page.route("**/api/chat", (route) =>
      route.fulfill({ status: 200, body: 'data: {"type":"error","errorText":"No."}\n\n' }),
    );
    await page.getByRole("textbox", { name: assistantLabels[language].message }).fill("Again");
    await page.keyboard.press("Enter");
    await page.getByRole("button", { name: assistantLabels[language].retry }).waitFor();
    await devtools.panel.getByRole("button", { name: labels.close }).click();
    await look("an error, and the closed devtools");

    expect(seen).toEqual(Object.fromEntries(Object.keys(seen).map((name) => [name, []])));
  },
);

test.each([
  ["en", "dark", "Delete “Buy oat milk”"],
  ["zh", "light", "删除“买燕麦奶”"],
])("axe finds no violation on a phone (%s, %s)", async (language, colorScheme, request) => {
  const viewport = { width: 390, height: 700 };
  const page = await app.open(`/?lang=${language}`, { colorScheme, viewport });
  await page.addScriptTag({ content: axe.source });
  const press = (name) => page.getByRole("button", { name, exact: true }).click();

  await press(assistantLabels[language].title);
  await page.keyboard.insertText(request);
  await page.keyboard.press("Enter");
  await page.getByRole("alertdialog").waitFor();
  expect(await violationsOn(page)).toEqual([]);
  await press(confirmLabels[language].approve);

  await press(devtoolsLabels[language].title);
  const card = await devtoolsOf(page, language).action("toggle_task");
  await card.getByRole("button", { name: "toggle_task" }).click();
  await card.getByRole("combobox").press("ArrowDown");
  await card.getByRole("listbox").waitFor();
  expect(await violationsOn(page)).toEqual([]);
});
