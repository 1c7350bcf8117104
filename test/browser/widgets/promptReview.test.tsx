import axe from "axe-core";
import { ConfirmPrompt, useAgentTool, useRecords } from "surehand/react";
import { afterAll, expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import * as z from "zod";
import { byId } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";

const button = (name) => page.getByRole("button", { name, exact: true });
const prompt = page.getByRole("alertdialog");
const ORDERS = Array.from({ length: 5_000 }, (_, i) => ({ id: `o${i}`, status: "paid" }));
const violations = async () => (await axe.run("[data-surehand-ui]")).violations.map(({ id }) => id);

function Ship({ orders }) {
  useRecords(orders, { label: ({ id }) => `Order ${id}`, fields: ({ status }) => ({ status }) });
  useAgentTool({
    id: "ship",
    desc: "Ship orders.",
    confirm: "always",
    forRecords: true,
    many: true,
    params: z.object({ status: z.string() }),
    sets: ({ status }) => ({ status }),
    run: () => new Promise(() => {}),
  });
  return (
    <>
      <input id="search" aria-label="Search" />
      <ConfirmPrompt />
    </>
  );
}

afterAll(() => page.viewport(1000, 700));

test("5,000 rows are counted whole and listed in parts, with Approve in view on a phone", async () => {
  await page.viewport(390, 700);
  const executor = mountLive(<Ship orders={ORDERS} />);
  const where = [{ field: "status", op: "eq", value: "paid" }];
  const receipt = executor.call("ship", { where, count: 5_000, status: "x".repeat(500) });
  await expect.poll(() => document.querySelector("dialog[open]"), { timeout: 10_000 }).toBeTruthy();
  const dialog = document.querySelector("dialog");
  const listed = () => dialog.querySelectorAll(".sh-prompt-rows tbody tr").length;
  expect([dialog.querySelector("strong").textContent, listed()]).toEqual(["5000 records", 500]);
  dialog.querySelector<HTMLElement>(".sh-prompt-more").click();
  await expect.poll(listed).toBe(1_000);
  await expect.element(dialog.querySelector<HTMLElement>("[type=submit]")).toBeInViewport();
  expect(dialog.scrollWidth).toBe(dialog.clientWidth);
  await userEvent.keyboard("{Escape}");
  expect((await receipt).ran).toBe(false);
});

test("the progress of an approved call leaves the focus to the app, and can be stopped", async () => {
  const executor = mountLive(<Ship orders={ORDERS.slice(0, 2)} />);
  await userEvent.click(byId("search"));
  const receipt = executor.call("ship", { records: ["o0", "o1"], status: "shipped" });
  await expect.element(prompt).toHaveFocus();
  expect(await violations()).toEqual([]);
  await button("Approve").dblClick();
  await expect.element(page.getByRole("progressbar", { name: "Ship orders." })).toBeVisible();
  await userEvent.keyboard("abc");
  expect(byId("search").value).toBe("abc");
  expect(await violations()).toEqual([]);
  await button("Stop").click();
  expect(await receipt).toMatchObject({ ok: false, rows: { unknown: 1, notSent: 1 } });
});
