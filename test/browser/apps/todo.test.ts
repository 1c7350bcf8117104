import type { Page } from "playwright";
import { describe, expect, test } from "vitest";
import { devtoolsOf } from "./devtools.ts";
import { serve } from "./harness.ts";

const app = serve("start");

const rows = (page: Page) =>
  page
    .locator("main li[data-done] label:visible")
    .evaluateAll((labels) =>
      labels.map(
        (label) => `${label.querySelector("input")!.checked ? "☑" : "☐"} ${label.textContent}`,
      ),
    );

const SEEDS = ["☐ Buy oat milk", "☐ Book the dentist", "☑ Water the plants"];

describe("from the devtools", () => {
  test.each(["All", "Open", "Completed"])(
    "complete_open_tasks ticks t1 and t2 under the filter %s",
    async (filter) => {
      const page = await app.open();
      const devtools = devtoolsOf(page);
      await page.getByRole("button", { name: filter, exact: true }).click();

      await devtools.call("complete_open_tasks");

      expect(await devtools.receipt("complete_open_tasks")).toEqual({
        ok: true,
        action: { id: "complete_open_tasks", description: "Mark every open task as completed." },
        expect: "No task remains open",
        data: { completed: 2 },
        changed: {
          observed: true,
          records: {
            added: [],
            removed: [],
            updated: [
              { id: "t1", fields: ["status"] },
              { id: "t2", fields: ["status"] },
            ],
            reordered: false,
          },
        },
      });
      await page.getByRole("button", { name: "All", exact: true }).click();
      expect(await rows(page)).toEqual([
        "☑ Buy oat milk",
        "☑ Book the dentist",
        "☑ Water the plants",
      ]);
    },
  );

  test("a second call is refused with the reason, and the action stays listed", async () => {
    const devtools = devtoolsOf(await app.open());
    await devtools.call("complete_open_tasks");
    await devtools.call("complete_open_tasks");

    expect(await devtools.receipt("complete_open_tasks")).toMatchObject({
      ok: false,
      ran: false,
      error: { code: "ACTION_UNAVAILABLE", message: expect.stringContaining("No task is open") },
    });
    expect(await (await devtools.action("complete_open_tasks")).innerText()).toMatch(
      /unavailable[^]*No task is open/,
    );
  });

  test("a delete waits for approval, and a declined one deletes nothing", async () => {
    const page = await app.open();
    const devtools = devtoolsOf(page);
    const prompt = page.getByRole("alertdialog");

    await devtools.call("delete_task", { record: "t1" });
    expect(await prompt.innerText()).toContain("Delete the task “Buy oat milk”");
    await prompt.getByRole("button", { name: "Decline" }).click();
    expect(await devtools.receipt("delete_task")).toMatchObject({
      ran: false,
      error: { code: "CONFIRMATION_DECLINED" },
    });

    await devtools.call("delete_task", { record: "t1" });
    await prompt.waitFor();
    expect(await rows(page)).toEqual(SEEDS);
    await prompt.getByRole("button", { name: "Approve" }).click();
    expect(await devtools.receipt("delete_task")).toMatchObject({
      ok: true,
      expect: "The record is gone",
      changed: { records: { removed: [{ id: "t1", label: "Buy oat milk" }] } },
    });
    expect(await rows(page)).toEqual(SEEDS.slice(1));
  });

  test("each real control works as an action", async () => {
    const page = await app.open();
    const devtools = devtoolsOf(page);
    const changesOf = async (id: string, args = {}) => {
      await devtools.call(id, args);
      const receipt = await devtools.receipt(id);
      expect(receipt).toMatchObject({ ok: true });
      expect(receipt.warnings).toBeUndefined();
      return receipt.changed;
    };

    expect((await changesOf("add_task", { text: "<b>Post</b> it" })).records.added).toEqual([
      { id: "t4", label: "<b>Post</b> it" },
    ]);
    expect((await changesOf("toggle_task", { record: "t4" })).records.updated).toEqual([
      { id: "t4", fields: ["status"], values: { status: ["open", "completed"] } },
    ]);
    expect(
      (await changesOf("set_priority", { record: "t1", value: "low" })).records.updated,
    ).toEqual([{ id: "t1", fields: ["priority"], values: { priority: ["normal", "low"] } }]);
    expect((await changesOf("show_completed")).state).toEqual([
      { key: "filter", from: "all", to: "completed" },
    ]);
    expect((await changesOf("search_tasks", { text: "post" })).state).toEqual([
      { key: "search", from: "", to: "post" },
    ]);
    expect(await rows(page)).toEqual(["☑ <b>Post</b> it"]);
  });

  test("the flow finds its row, opens the dialog, fills it and saves", async () => {
    const page = await app.open();
    const devtools = devtoolsOf(page);
    await page.getByRole("button", { name: "Completed", exact: true }).click();

    await devtools.call("rename_task", { record: "t2", text: "Book the optician" });
    await page.getByText("Book the optician").first().waitFor();

    const receipt = await devtools.receipt("rename_task");
    expect(receipt).toMatchObject({
      ok: true,
      expect: "The record has the new values",
      steps: ["show_all", "open_editor", "fill_editor", "save_editor"].map((action) => ({
        action,
        ok: true,
        ran: true,
      })),
      changed: { records: { updated: [{ id: "t2", fields: ["text"] }] } },
    });
    expect(receipt.warnings).toBeUndefined();
    expect(await rows(page)).toEqual([SEEDS[0], "☐ Book the optician", SEEDS[2]]);
  });

  test("the panel stays usable while the app's modal dialog is open", async () => {
    const page = await app.open();
    const devtools = devtoolsOf(page);
    await page.getByRole("button", { name: "Edit Buy oat milk" }).click();

    await devtools.call("toggle_task", { record: "t1" });
    expect((await devtools.receipt("toggle_task")).error.message).toContain(
      'is behind the modal dialog "Edit task"',
    );
    await devtools.call("cancel_editor");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    expect(await devtools.receipt("cancel_editor")).toMatchObject({ ok: true });
  });
});

test("by hand one can add, tick, edit, delete and filter, and no control completes all", async () => {
  const page = await app.open();
  const main = page.getByRole("main");
  await main.getByLabel("New task").fill("Call the bank");
  await page.keyboard.press("Enter");
  await main.getByRole("checkbox", { name: "Buy oat milk" }).check();
  await main.getByRole("button", { name: "Delete Book the dentist" }).click();
  await main.getByRole("button", { name: "Edit Call the bank" }).click();
  await main.getByLabel("Text", { exact: true }).fill("Visit the bank");
  await page.keyboard.press("Enter");
  expect(await rows(page)).toEqual(["☑ Buy oat milk", "☑ Water the plants", "☐ Visit the bank"]);

  await main.getByRole("button", { name: "Open", exact: true }).click();
  expect(await rows(page)).toEqual(["☐ Visit the bank"]);
  expect(
    await main
      .locator("button:not(li *)")
      .evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.textContent)),
  ).toEqual(["Add", "All", "Open", "Completed"]);
});

test("with ?lang=zh the page, the prompt and the receipt are Chinese", async () => {
  const page = await app.open("/?lang=zh");
  const devtools = devtoolsOf(page, "zh");
  await devtools.call("complete_open_tasks");
  expect(await devtools.receipt("complete_open_tasks")).toMatchObject({
    ok: true,
    expect: "没有待办仍处于未完成状态",
  });

  await devtools.call("delete_task", { record: "t3" });
  await page
    .getByRole("alertdialog", { name: "批准此操作吗？" })
    .getByRole("button", { name: "批准" })
    .click();
  await expect.poll(() => rows(page)).toEqual(["☑ 买燕麦奶", "☑ 预约牙医"]);
});
