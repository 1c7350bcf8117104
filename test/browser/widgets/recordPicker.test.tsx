import { useState } from "react";
import { Devtools } from "surehand/devtools";
import { useAgentTool, useRecords, useResource } from "surehand/react";
import { expect, onTestFinished, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { inBothModes } from "../../react/harness.tsx";

const ORDERS = Array.from({ length: 2_000 }, (_, i) => ({
  id: `o${i}`,
  customer: i === 1_500 ? "Ada Lovelace" : `Customer ${i}`,
}));
const shape = { type: "order", label: (it) => it.customer, fields: () => ({}) };
const picker = page.getByRole("combobox", { name: "record" });
const options = () =>
  page
    .getByRole("option")
    .elements()
    .map((it) => it.textContent);

function Ship({ loaded = ORDERS, ...row }) {
  useRecords(loaded, shape);
  useAgentTool({ id: "ship", desc: "Ship.", run: ({ record }) => record, ...row });
  return <Devtools defaultOpen />;
}

function Server({ find }) {
  useResource({ ...shape, find, get: async (ids) => ORDERS.filter(({ id }) => ids.includes(id)) });
  return <Ship forRecords="order" loaded={[]} />;
}

function Renaming() {
  const [loaded, setLoaded] = useState([{ id: "o1", customer: "Ada" }]);
  return (
    <>
      <button
        style={{ float: "right" }}
        onClick={() => setLoaded([{ id: "o1", customer: "Grace" }])}
      >
        Rename
      </button>
      <Ship forRecords="order" loaded={loaded} />
    </>
  );
}

inBothModes((mount) => {
  async function open(app) {
    const { executor } = mount(app);
    await page.getByRole("button", { name: /ship$/ }).click();
    await userEvent.tab();
    return executor;
  }

  test("a row is found by its label, and called, by keyboard alone", async () => {
    const executor = await open(<Ship forRecords="order" />);
    expect(options()).toHaveLength(5);
    await expect.element(page.getByText("1995 more not shown.")).toBeVisible();
    await userEvent.keyboard("lovel");
    expect(options()).toEqual(["Ada Lovelace o1500"]);
    await userEvent.keyboard("{ArrowDown}{Enter}");
    await expect.element(picker).toHaveValue("o1500");
    expect(executor.calls()).toEqual([]);
    await userEvent.keyboard("{Enter}");
    await expect.poll(() => executor.calls()[0]?.receipt?.data).toBe("o1500");
  });

  test.each([
    ["ada lovelace", "o1500"],
    ["Customer 1", "Customer 1"],
  ])("a typed label stands for its row if no other row may have it: %s", async (typed, record) => {
    const executor = await open(<Ship forRecords="order" />);
    await userEvent.keyboard(`${typed}{Enter}`);
    await expect.poll(() => executor.calls()[0]?.receipt?.action.record).toBe(record);
  });

  test("a row that is renamed on the page shows its new name", async () => {
    await open(<Renaming />);
    await page.getByText("Rename").click();
    await expect.poll(options).toEqual(["Grace o1"]);
  });

  test("a row on the server shows its new name after a call", async () => {
    const row = { id: "o1", customer: "Ada" };
    const executor = await open(<Server find={async () => ({ items: [row], total: 1 })} />);
    await expect.poll(options).toEqual(["Ada o1"]);
    row.customer = "Grace";
    await executor.call("ship", { record: "o1" });
    await expect.poll(options).toEqual(["Grace o1"]);
  });

  test("on a phone, the option that the arrow keys reach scrolls into view", async () => {
    await page.viewport(390, 500);
    onTestFinished(() => page.viewport(1000, 700));
    await open(<Ship forRecords="order" />);
    await userEvent.keyboard("{ArrowUp}");
    const option = page.getByRole("option", { selected: true });
    await expect.poll(() => option.element().getBoundingClientRect().bottom).toBeLessThan(500);
  });

  test("only the rows that declare the action are offered, and a click picks one", async () => {
    await open(<Ship record={{ type: "order", id: "o7" }} />);
    expect(options()).toEqual(["Customer 7 o7"]);
    await page.getByRole("option").click();
    await expect.element(picker).toHaveValue("o7");
    expect(picker.element().parentNode.querySelector("[role=listbox]").offsetHeight).toBe(0);
  });

  test("Call with no record chosen asks for one", async () => {
    const executor = await open(<Ship forRecords="order" />);
    await page.getByRole("button", { name: "Call", exact: true }).click();
    expect([picker.element().matches(":focus:invalid"), executor.calls()]).toEqual([true, []]);
  });

  test("a resource is searched on the server, by text and by id", async () => {
    const find = async ({ query = "", limit }) => {
      const items = ORDERS.filter(({ customer }) => customer.includes(query));
      return { items: items.slice(0, limit), total: items.length };
    };
    await open(<Server find={find} />);
    await expect.element(page.getByText("order, on the server")).toBeVisible();
    await userEvent.keyboard("Ada");
    await expect.poll(options).toEqual(["Ada Lovelace o1500"]);
    await picker.fill("o42");
    await expect.poll(options).toEqual(["Customer 42 o42"]);
  });

  test("a search that fails says why", async () => {
    await open(<Server find={() => Promise.reject(new Error("offline"))} />);
    await expect
      .element(page.getByText(/`find` of the resource "order" failed: offline/))
      .toBeVisible();
  });
});
