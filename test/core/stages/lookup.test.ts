import { describe, expect, test } from "vitest";
import { setUp, throwing } from "../../support/executor.js";
import { NO_RECORD_CHANGES, refused, row, succeeded, unavailable } from "../../support/receipts.js";

test.each(["nothing", "constructor", "__proto__", "toString", ""])(
  "the id %j is not found",
  async (id) => {
    expect(await setUp().executor.call(id)).toEqual(
      refused({ id }, "ACTION_NOT_FOUND", `There is no action "${id}".`),
    );
  },
);

test.each([
  [undefined, "undefined"],
  [7, "7"],
  ["x".repeat(1e6), `${"x".repeat(99)}…`],
])("an id that is no name gets a bounded receipt (%#)", async (given, id) => {
  expect(await setUp().executor.call(given)).toEqual(
    refused({ id }, "ACTION_NOT_FOUND", `There is no action "${id}".`),
  );
});

test("a misspelt id gets the near ones", async () => {
  const { executor, declare } = setUp();
  for (const id of ["add_task", "log_out"]) declare(id);
  expect(await executor.call("addTasks")).toEqual(
    refused(
      { id: "addTasks" },
      "ACTION_NOT_FOUND",
      'There is no action "addTasks". Did you mean "add_task"?',
    ),
  );
});

test.each([
  ["a reason", () => "No task is open", "No task is open"],
  ["false", () => false, "The app gives no reason"],
  ["a truthy value", () => 1, "The app gives no reason"],
  ["a throw", throwing("no store"), "`available` threw: no store"],
  ["a promise", async () => true, "`available` threw: it must answer synchronously"],
])("%s from `available` refuses the call", async (_, available, reason) => {
  const { executor, declare } = setUp();
  const run = declare("act", { available });
  expect(await executor.call("act")).toEqual(unavailable("act", reason));
  expect(run).not.toHaveBeenCalled();
});

test("the called row's own declaration decides", async () => {
  const { executor, declare } = setUp();
  declare("remove", { record: 1, run: (args) => args });
  declare("remove", { record: "2", available: ({ record }) => `Row ${record} is locked` });
  declare("remove", { record: { type: "task", id: 3 }, kind: "danger" });
  executor.onConfirm((request) => request.decline());
  expect(await executor.call("remove", { record: 1 })).toEqual(
    succeeded(row("remove", "1"), { data: { record: "1" } }),
  );
  expect(await executor.call("remove", { record: "2" })).toEqual(
    unavailable(row("remove", "2"), "Row 2 is locked"),
  );
  expect(await executor.call("remove", { record: "3" })).toEqual(
    refused(row("remove", "3"), "CONFIRMATION_DECLINED", "The person declined."),
  );
});

describe.each([
  ["rows", { record: "t1" }],
  ["forRecords", { forRecords: "task" }],
])("a row action made of %s", (_, fields) => {
  function app() {
    const { executor, declare } = setUp();
    executor.exposeRecords(() => [{ id: "t1" }], { type: "task", fields: () => ({}) });
    executor.exposeRecords(() => [{ id: "u1" }], { type: "user", fields: () => ({}) });
    declare("open", { ...fields, available: ({ record }) => record === "t1", run: (args) => args });
    return executor;
  }

  test("gives the row's id to `available` and `run`", async () => {
    const changed = { observed: false, records: NO_RECORD_CHANGES };
    expect(await app().call("open", { record: "t1" })).toEqual(
      succeeded(row("open", "t1"), { data: { record: "t1" }, changed }),
    );
  });

  test.each(["u1", "__proto__"])("has no row %s", async (record) => {
    expect(await app().call("open", { record })).toEqual(
      refused(
        row("open", record),
        "ACTION_NOT_FOUND",
        `On this page, "open" has no record "${record}".`,
      ),
    );
  });

  test.each([{}, { record: ["t1"] }])("refuses %j, which names no row", async (args) => {
    expect(await app().call("open", args)).toEqual(
      refused("open", "INVALID_PARAMS", "record: expected a record's id."),
    );
  });

  test("bounds a huge row id", async () => {
    const receipt = await app().call("open", { record: "x".repeat(100_000) });
    expect(receipt.error.code).toBe("ACTION_NOT_FOUND");
    expect(JSON.stringify(receipt).length).toBeLessThan(1_500);
  });
});
