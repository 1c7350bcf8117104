import { useState } from "react";
import { useAgentTool, useFormTool, useRecords, useResource } from "surehand/react";
import { expect, test } from "vitest";
import { page } from "vitest/browser";
import { deferred } from "../../react/harness.tsx";
import { button, group, openShop, tab } from "./devtoolsApp.tsx";

const lit = () =>
  [
    ...page
      .getByRole("img")
      .element()
      .querySelectorAll('[data-status="lit"] > text, [data-active="true"]'),
  ].map((it) => it.textContent);

function Lamps(declared) {
  const [on, setOn] = useState({});
  const set = (id, value) => setOn((all) => ({ ...all, [id]: value }));
  useRecords(["a", "b"], {
    type: "lamp",
    id: (id) => id,
    fields: (id) => ({ on: on[id] ?? false }),
  });
  useAgentTool({
    id: "light",
    desc: "Light a lamp.",
    forRecords: "lamp",
    run: ({ record }) => set(record, true),
    expect: { desc: "It is on", check: ({ args }) => on[args.record] === true },
    undo: { run: ({ args }) => set(args.record, false) },
    ...declared,
  });
  return null;
}

test("a pending outcome counts down in the chart, and its late result is listed", async () => {
  const server = deferred();
  const { executor, clock } = openShop({
    defaultTab: "chart",
    beside: <Lamps outcome={() => server.promise} />,
  });
  void executor.call("light", { record: "a" });
  await expect.poll(lit).toEqual(["diff", "30.0 s left", "awaitingOutcome"]);
  await expect.element(group("Expectation")).toHaveTextContent("It is oncheck passed");
  clock.increment(30_000);
  await expect.poll(lit).toEqual(["failed", "OUTCOME_UNKNOWN"]);

  server.resolve();
  await tab("Recent actions").click();
  await expect.element(page.getByRole("listitem")).toHaveTextContent("late: succeeded");
  await button("Diagnostics").click();
  await expect.element(group("Late results")).toHaveTextContent("confirmed after the call");
});

test("rows are picked for a many call, which is then undone from the list", async () => {
  const { executor } = openShop({ beside: <Lamps many /> });
  const lamps = () =>
    executor
      .describe()
      .records.filter(({ type }) => type === "lamp")
      .map(({ fields }) => fields.on);
  await expect
    .element(page.getByRole("listitem", { name: "light" }))
    .toHaveTextContent("undo, many");
  await page.getByRole("button", { name: /light$/ }).click();
  for (const name of ["a", "b"]) {
    // WebKit's driver takes an input in a shadow root to be covered by the host.
    await expect.element(page.getByRole("combobox")).toBeVisible();
    (page.getByRole("combobox").element() as HTMLElement).click();
    await page.getByRole("option", { name }).click();
  }
  await button("Call").click();
  await expect.poll(lamps).toEqual([true, true]);

  await tab("Recent actions").click();
  await button("Undo").click();
  await expect.element(button("Undone")).toBeVisible();
  expect(lamps()).toEqual([false, false]);
  await expect.element(page.getByRole("listitem").first()).toHaveTextContent("undoes call-1");
});

test("a many call is made with a filter, and no list of rows", async () => {
  const { executor } = openShop({ beside: <Lamps many /> });
  await page.getByRole("button", { name: /light$/ }).click();
  await page.getByLabelText("where").fill('[{"field":"id","op":"eq","value":"b"}]');
  await page.getByLabelText("count").fill("1");
  await button("Call").click();
  await button("Approve").click();
  await expect.poll(() => executor.calls()[0].receipt).toMatchObject({ rows: { ok: 1 } });
});

test("the model's view has the forms and the resources", async () => {
  function Editor() {
    useResource({ type: "invoice", get: async () => [], fields: () => ({}) });
    return (
      <form ref={useFormTool({ id: "edit", desc: "Edit." })}>
        <input name="city" aria-label="City" defaultValue="Oslo" />
      </form>
    );
  }
  openShop({ defaultTab: "model", beside: <Editor /> });
  await expect.element(group("Forms")).toHaveTextContent('"city": "Oslo"');
  await expect.element(group("Resources")).toHaveTextContent('"type": "invoice"');
});
