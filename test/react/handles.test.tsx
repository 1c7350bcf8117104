// @vitest-environment jsdom
import { createExecutor } from "surehand";
import { useRecords, useResource } from "surehand/react";
import { expect, test } from "vitest";
import { inBothModes } from "./harness.tsx";

const fields = ({ text }) => ({ text });
const get = async () => [];

inBothModes((mount) => {
  test.each([
    ["useRecords", (type) => useRecords([], { type, fields })],
    ["useResource", (type) => useResource({ type, get, fields })],
  ])("the handle of %s stays the same until its type changes", (_, useHandle) => {
    let handle;
    function Source({ type }) {
      handle = useHandle(type);
      return null;
    }
    const { rerender } = mount(<Source type="task" />);
    const first = handle;
    expect(first).toEqual({ type: "task" });
    rerender(<Source type="task" />);
    expect(handle).toBe(first);
    rerender(<Source type="note" />);
    expect(handle).toEqual({ type: "note" });
  });
});

test("the function that takes records back is also their handle", async () => {
  const executor = createExecutor();
  const tasks = executor.exposeRecords(() => [{ id: 1, text: "Milk" }], { type: "task", fields });
  const notes = executor.exposeRecords(() => [{ id: 1, text: "Call" }], { type: "note", fields });
  let seen;
  executor.register({
    id: "touch",
    desc: "Touch a task.",
    record: { type: tasks, id: 1 },
    run() {},
    expect: {
      desc: "Both were read",
      check: ({ record }) => !!(seen = [record(1), record(1, notes)]),
    },
  });
  await executor.call("touch", { record: "1" });
  expect(seen).toEqual([{ text: "Milk" }, { text: "Call" }]);

  tasks();
  expect(executor.describe().records).toMatchObject([{ type: "note" }]);
  expect(executor.exposeResource({ type: "order", get, fields }).type).toBe("order");
});
