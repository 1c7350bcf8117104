import type { Page } from "playwright";
import { expect, test } from "vitest";
import { devtoolsOf } from "./devtools.ts";
import { serve } from "./harness.ts";

const app = serve("start", { browserArgs: ["--enable-features=WebMCP"] });

const toolsOf = async (page: Page) =>
  Object.fromEntries((await page.webmcp.tools()).map((tool) => [tool.name, tool]));

const namesOf = async (page: Page) => Object.keys(await toolsOf(page)).toSorted();

async function open() {
  const page = await app.open();
  await expect.poll(() => namesOf(page)).toEqual(TOOLS);
  return page;
}

const answer = (page: Page, name: string) =>
  page.getByRole("alertdialog").getByRole("button", { name }).click();

const ROW_TOOLS = ["delete_task", "open_editor", "set_priority", "toggle_task"];
const EDITOR_TOOLS = ["cancel_editor", "fill_editor", "save_editor"];
const TOOLS = [
  ...ROW_TOOLS,
  "add_task",
  "complete_open_tasks",
  "point_at",
  "read_page",
  "rename_task",
  "search_tasks",
  "show_all",
  "show_completed",
  "show_open",
].toSorted();

test("the browser lists each action with its schema and hints", async () => {
  const tools = await toolsOf(await open());

  expect(tools.delete_task).toMatchObject({
    description: "Delete a task for good.",
    inputSchema: { type: "object", required: ["record"] },
    annotations: { consequential: true, untrustedContent: true },
  });
  const hinted = (hint) => TOOLS.filter((name) => tools[name].annotations[hint]);
  expect(hinted("readOnly")).toEqual(["point_at", "read_page"]);
  expect(hinted("consequential")).toEqual(["delete_task"]);
});

test("a call gets its receipt, though it changes its own tool's description", async () => {
  const page = await open();

  expect(await page.webmcp.callTool("complete_open_tasks")).toEqual({
    ok: true,
    action: { id: "complete_open_tasks", description: "Mark every open task as completed." },
    expect: "No task remains open",
    data: { completed: 2 },
    changed: {
      observed: true,
      records: {
        added: [],
        removed: [],
        updated: ["t1", "t2"].map((id) => ({ id, fields: ["status"] })),
        reordered: false,
      },
    },
  });
  expect(await page.getByRole("main").getByRole("checkbox", { checked: true }).count()).toBe(3);
  await expect
    .poll(async () => (await toolsOf(page)).complete_open_tasks?.description)
    .toBe("Mark every open task as completed. Unavailable now: No task is open");
});

test("a failure arrives as a receipt, with its message", async () => {
  const page = await open();

  expect(await page.webmcp.callTool("add_task", { text: " " })).toEqual({
    ok: false,
    ran: false,
    action: { id: "add_task", description: "Add a task to the list." },
    error: { code: "INVALID_PARAMS", message: expect.stringContaining("text") },
  });
});

test("a dangerous call waits for the person, who may decline", async () => {
  const page = await open();
  const receipt = page.webmcp.callTool("delete_task", { record: "t1" });
  await answer(page, "Decline");

  expect(await receipt).toMatchObject({ ran: false, error: { code: "CONFIRMATION_DECLINED" } });
  expect(await page.getByRole("main").getByRole("checkbox").count()).toBe(3);
});

test("an abort cancels the call and closes its prompt", async () => {
  const page = await open();
  const controller = await page.evaluateHandle(() => new AbortController());
  const outcome = controller.evaluate(async ({ signal }) => {
    const tool = (await document.modelContext.getTools()).find((it) => it.name === "delete_task");
    return document.modelContext
      .executeTool(tool, { record: "t1" }, { signal })
      .catch((error) => error.name);
  });
  await page.getByRole("alertdialog").waitFor();
  await controller.evaluate((it) => it.abort());

  expect(await outcome).toBe("AbortError");
  await page.getByRole("alertdialog").waitFor({ state: "detached" });
  expect(await devtoolsOf(page).receipt("delete_task")).toMatchObject({
    ran: false,
    error: { code: "CANCELLED" },
  });
});

test("deleting the last row delivers its receipt, and then the row's tools go", async () => {
  const page = await open();
  await page.getByRole("button", { name: "Delete Buy oat milk" }).click();
  await page.getByRole("button", { name: "Delete Book the dentist" }).click();
  const pending = page.webmcp.callTool("delete_task", { record: "t3" });
  await answer(page, "Approve");

  const receipt = await pending;
  expect(receipt).toMatchObject({ ok: true, expect: "The record is gone" });
  expect(receipt.changed.actions.removed.toSorted()).toEqual(ROW_TOOLS);
  await expect.poll(() => namesOf(page)).toEqual(TOOLS.filter((it) => !ROW_TOOLS.includes(it)));
});

test("the dialog's tools come and go with it, and save_editor delivers its receipt", async () => {
  const page = await open();
  await page.webmcp.callTool("open_editor", { record: "t2" });
  await expect.poll(() => namesOf(page)).toEqual(TOOLS.concat(EDITOR_TOOLS).toSorted());
  expect((await toolsOf(page)).add_task.description).toContain("behind the modal dialog");

  await page.webmcp.callTool("fill_editor", { text: "Book the optician" });
  expect(await page.webmcp.callTool("save_editor")).toMatchObject({
    ok: true,
    changed: { records: { updated: [{ id: "t2", fields: ["text"] }] } },
  });
  await expect.poll(() => namesOf(page)).toEqual(TOOLS);
  expect((await toolsOf(page)).add_task.description).toBe("Add a task to the list.");
});

test("of all the tools, only the one that changed is registered again", async () => {
  const page = await open();
  const registered = await page.evaluateHandle(() => {
    const names = [];
    const registerTool = document.modelContext.registerTool.bind(document.modelContext);
    document.modelContext.registerTool = (tool, options) => {
      names.push(tool.name);
      return registerTool(tool, options);
    };
    return names;
  });

  await page.webmcp.callTool("add_task", { text: "Call the bank" });
  await page.webmcp.callTool("toggle_task", { record: "t1" });
  await page.webmcp.callTool("complete_open_tasks");

  await expect.poll(() => registered.jsonValue()).toEqual(["complete_open_tasks"]);
});
