// @vitest-environment jsdom
import { render } from "@testing-library/react";
import { useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider, useFormTool, useNotices, usePages, useRecords } from "surehand/react";
import { expect, test } from "vitest";
import { denying, SALARY } from "../support/payroll.ts";

const ada = { id: "pay-1", name: "Ada Lovelace", amount: 91234 };

function Salary() {
  const [saved, setSaved] = useState(false);
  useRecords([ada], {
    type: "salary",
    label: (it) => it.name,
    fields: ({ amount }) => ({ amount }),
  });
  const ref = useFormTool({ id: "edit", desc: "Edit.", record: { type: "salary", id: ada.id } });
  return (
    <form ref={ref} onSubmit={(event) => (event.preventDefault(), setSaved(true))}>
      <input name="amount" aria-label="Amount" defaultValue="91234" />
      <select name="band" aria-label="Band">
        <option>low</option>
        <option>87654</option>
      </select>
      <p role="status">{saved && "Saved 91234"}</p>
    </form>
  );
}

function App({ start }) {
  const [current, open] = useState(start);
  usePages({
    current,
    open,
    pages: [
      { path: "/", desc: "Home" },
      { path: "/pay", desc: "Pay" },
    ],
  });
  useNotices();
  return current === "/pay" && <Salary />;
}

function show(start) {
  const executor = createExecutor();
  render(
    <AgentProvider executor={executor} policy={denying("salary")}>
      <App start={start} />
    </AgentProvider>,
  );
  return { executor, call: (id, args?) => executor.call(id, args, { caller: "assistant" }) };
}

test("open_page says nothing of the denied rows on the new page", async () => {
  const { call, executor } = show("/");
  const receipt = await call("open_page", { path: "/pay" });
  expect(receipt).toMatchObject({ ok: true, changed: { state: [{ to: "/pay" }] } });
  expect(receipt.withheld).toContain('"salary"');
  expect(receipt.changed.records).toBeUndefined();
  expect(executor.calls()[0].receipt.changed.records).toBeDefined();
});

test("a denied row's form gives away no value, option or notice", async () => {
  const { call, executor } = show("/pay");
  const [read, refused, saved] = [
    await call("read_page"),
    await call("edit", { record: ada.id, band: "none" }),
    await call("edit", { record: ada.id, band: "low" }),
  ];
  expect([read.ok, refused.error.code, saved.ok]).toEqual([true, "INVALID_PARAMS", true]);
  const tools = executor.tools({ caller: "assistant" });
  expect(JSON.stringify([read, refused, saved, tools])).not.toMatch(SALARY);
  expect(executor.calls()[1].receipt.error.message).toMatch(SALARY);
  expect(executor.calls()[2].receipt.notices).toEqual(["Saved 91234"]);
});
