// @vitest-environment jsdom
import { act, screen, waitFor, within } from "@testing-library/react";
import { useState } from "react";
import {
  confirmLabels,
  ConfirmPrompt,
  useAgentTool,
  useConfirmation,
  useRecords,
} from "surehand/react";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { inBothModes } from "./harness.tsx";
import { fill, findPrompt, press, queryPrompt } from "./prompting.tsx";

const ORDERS = [
  { id: "o1", status: "paid", total: 10, note: null },
  { id: "o2", status: "shipped", total: 20, note: "" },
  { id: "o3", status: "paid", total: 30, note: "<b>Fragile</b>" },
];
const ALL = ORDERS.map(({ id }) => id);
const params = z.object({ status: z.string(), total: z.number(), note: z.any() }).partial();
const valuesOf = ({ record: _record, ...values }) => values;

function Orders({ initial = ORDERS, wait, labels, children, ...declared }) {
  const [orders, setOrders] = useState(initial);
  const put = (id, values) =>
    setOrders((all) => all.map((it) => (it.id === id ? { ...it, ...values } : it)));
  useRecords(orders, { label: ({ id }) => `Order ${id}`, fields: ({ id: _id, ...rest }) => rest });
  useAgentTool({
    id: "update",
    desc: "Update orders.",
    confirm: "always",
    forRecords: true,
    params,
    sets: valuesOf,
    async run(args) {
      await wait?.(args.record);
      put(args.record, valuesOf(args));
    },
    undo: { run: ({ args, revert }) => put(args.record, revert) },
    ...declared,
  });
  return children ?? <ConfirmPrompt labels={labels} />;
}

const cellsOf = (name) =>
  [...screen.getByRole("table", { name }).rows].map((row) =>
    [...row.cells].map((cell) => cell.textContent),
  );

/** Inside `act`, React 18 would not render the update that follows the run's `await`. */
async function ended(receipt) {
  const given = vi.fn();
  void receipt.then(given);
  await waitFor(() => expect(given).toHaveBeenCalled());
  return receipt;
}

inBothModes((mount) => {
  async function ask(ui, args) {
    const { executor } = mount(ui);
    const [receipt] = await act(async () => [executor.call("update", args)]);
    return { executor, receipt, prompt: await findPrompt() };
  }

  test("one row's old and new values follow an edit, and an invalid edit shows no new value", async () => {
    const { receipt } = await ask(<Orders />, { record: "o1", status: "paid", total: 15 });
    expect(cellsOf("Changes")).toEqual([
      ["Field", "Now", "New"],
      ["status", "paid", "No change"],
      ["total", "10", "15"],
    ]);
    await fill("total", "lots");
    expect(cellsOf("Changes")[2]).toEqual(["total", "10", "…"]);
    await fill("total", "17");
    expect(cellsOf("Changes")[2]).toEqual(["total", "10", "17"]);
    await press("Approve");
    expect((await receipt).changed.records.updated[0].values).toMatchObject({ total: [10, 17] });
  });

  test("a prompt of one's own gets the changes, and those of an edit", async () => {
    const seen = vi.fn();
    function Own() {
      const request = useConfirmation();
      return request && <div role="alertdialog" ref={() => void seen(request)} />;
    }
    await ask(
      <Orders>
        <Own />
      </Orders>,
      { record: "o1", total: 15 },
    );
    const [request] = seen.mock.lastCall;
    expect(request.changes).toEqual([{ id: "o1", label: "Order o1", values: { total: [10, 15] } }]);
    expect(await request.preview({ total: 2 })).toMatchObject([{ values: { total: [10, 2] } }]);
  });

  test.each([
    ["o1", { a: [1, 2], b: null }, ["(empty)", "a: (1, 2), b: (empty)"]],
    ["o1", "", ["null", '""']],
    ["o3", null, ["<b>Fragile</b>", "(empty)"]],
  ])("the note of %s, set to %j, reads as %j", async (record, note, cells) => {
    await ask(<Orders />, { record, note });
    expect(cellsOf("Changes")[1]).toEqual(["note", ...cells]);
  });

  test("two long texts are shortened to where they differ, and open whole", async () => {
    const start = "Leave it by the door. ".repeat(20);
    const initial = [{ id: "o1", note: `${start}Monday` }];
    const { prompt } = await ask(<Orders initial={initial} />, {
      record: "o1",
      note: `${start}Friday`,
    });
    const texts = (selector) => [...prompt.querySelectorAll(selector)].map((it) => it.textContent);
    expect(texts("summary")).toEqual(["…by the door. Monday", "…by the door. Friday"]);
    expect(texts("details p")).toEqual([`${start}Monday`, `${start}Friday`]);
  });

  test.each([
    ["sent", { pin: "opal-7731" }],
    ["typed in", {}],
  ])("a sensitive param that is %s is hidden, whatever field it goes into", async (_, given) => {
    const { prompt } = await ask(
      <Orders
        params={params.extend({ pin: z.string().optional() })}
        sensitive={["pin"]}
        sets={({ total, pin }) => ({ total, note: pin && `PIN ${pin}` })}
      />,
      { record: "o1", total: 15, ...given },
    );
    expect(prompt.textContent).not.toContain("opal");
    await fill("pin", "jade-2210");
    expect(cellsOf("Changes").slice(1)).toEqual([
      ["total", "10", "15"],
      ["note", "(hidden)", "(hidden)"],
    ]);
  });

  test("a change that all rows share is said once, and a row that stays as it is is marked", async () => {
    const { prompt } = await ask(<Orders many />, { records: ALL, status: "shipped" });
    expect(cellsOf("Changes")[1]).toEqual(["status", "paid ×2shipped ×1", "shipped"]);
    expect(cellsOf("3 records")).toEqual([
      ["Record", "status now"],
      ["Order o1", "paid"],
      ["Order o2", "No changeshipped"],
      ["Order o3", "paid"],
    ]);
    expect(prompt.textContent).toContain("1 would not change");
    await fill("status", "paid");
    expect(prompt.textContent).toContain("2 would not change");
  });

  test("a row whose new values are not known yet is not said to stay as it is", async () => {
    const sets = ({ record, total }) => ({ total: record === "o2" ? undefined : total });
    const { prompt } = await ask(<Orders many sets={sets} />, { records: ALL, total: 1 });
    expect(cellsOf("3 records").slice(1, 3)).toEqual([
      ["Order o1", "10 → 1"],
      ["Order o2", ""],
    ]);
    expect(prompt.textContent).not.toContain("not change");
  });

  test("each row of `each` shows its own values, and an edit changes only the default", async () => {
    const each = [
      { record: "o1", total: 11 },
      { record: "o3", total: 33 },
    ];
    const { prompt, executor, receipt } = await ask(<Orders many />, { each, status: "held" });
    expect(cellsOf("2 records")[2]).toEqual(["Order o3", "status now: paidtotal: 30 → 33"]);
    expect([...prompt.querySelectorAll("fieldset label")].map((it) => it.textContent)).toEqual([
      "status",
      "note",
    ]);
    await fill("status", "lost");
    await press("Approve");
    await ended(receipt);
    expect(executor.describe().records[2].fields).toMatchObject({ status: "lost", total: 33 });
  });

  test("a param that is named like a way to choose rows can still be seen and edited", async () => {
    const own = z.object({ count: z.number(), where: z.string() });
    await ask(<Orders many params={own} sets={undefined} />, {
      records: ALL,
      count: 4,
      where: "A2",
    });
    expect(["count", "where"].map((name) => screen.getByLabelText(name).value)).toEqual([
      "4",
      "A2",
    ]);
  });

  test("without `sets`, a row shows its own arguments in words", async () => {
    await ask(<Orders many sets={undefined} />, { each: [{ record: "o1", total: 11 }] });
    expect(screen.getByRole("listitem").textContent).toMatch(/^Order o1.*total: 10.*total → 11$/);
  });

  test.each([
    ["en", "All where State is one of paid, held and total is above 5"],
    ["zh", "筛选条件：State 属于 paid, held，且 total 大于 5"],
  ])("a filter is put in words (%s), and survives an edit", async (language, words) => {
    const where = [
      { field: "status", op: "in", value: ["paid", "held"] },
      { field: "total", op: "gt", value: 5 },
    ];
    const labels = { ...confirmLabels[language], fields: { status: "State" } };
    const { prompt, receipt } = await ask(<Orders many labels={labels} />, {
      where,
      count: 2,
      total: 1,
    });
    within(prompt).getByText(words);
    expect(prompt.querySelectorAll("fieldset label")).toHaveLength(3);
    await fill("total", "2");
    await press(labels.approve);
    expect(await ended(receipt)).toMatchObject({ ok: true, rows: { ok: 2 } });
  });

  test("an undo shows what it would overwrite", async () => {
    const { executor, receipt } = await ask(<Orders />, { record: "o1", total: 15 });
    await press("Approve");
    const { undo } = await ended(receipt);
    await act(async () => void executor.undo(undo));
    within(await findPrompt()).getByText(confirmLabels.en.overwrites);
    expect(cellsOf("Changes")).toEqual([
      ["Field", "Now", "Back to"],
      ["total", "15", "10"],
    ]);
  });

  test("an approved call shows how far it is, and Stop sends no more rows", async () => {
    const sent = [];
    const wait = (id) => sent.push(id) === 2 && new Promise(() => {});
    const { receipt } = await ask(<Orders many wait={wait} />, { records: ALL, total: 1 });
    expect(screen.queryByRole("progressbar")).toBeNull();
    await press("Approve");
    await screen.findByText("1 of 3");
    expect(queryPrompt()).toBeNull();
    await press("Stop");
    expect(await receipt).toMatchObject({ ok: false, rows: { ok: 1 } });
    await waitFor(() => expect(screen.queryByRole("progressbar")).toBeNull());
    expect(sent).toEqual(["o1", "o2"]);
  });
});
