import { expect, test } from "vitest";
import { settle, setUp } from "../../support/executor.ts";

const contextOf = (executor) => executor.calls()[0].actor.getSnapshot().context;

test("the context says that the outcome has settled, while the check is still waiting", async () => {
  const { executor, declare } = setUp();
  declare("save", { outcome: async () => {}, expect: { desc: "Saved", check: () => false } });
  void executor.call("save");
  await settle();
  expect(contextOf(executor)).toMatchObject({ isAnswered: true, isOutcomePending: true });
  executor.dispose();
});

test.each([
  ["has", ({ record }) => record("1").total === 5, true],
  ["has not", () => true, undefined],
])("the context says that the check %s read the server", async (_, check, wasRead) => {
  const { executor, declare } = setUp();
  const get = async () => [{ id: "1", total: 5 }];
  executor.exposeResource({ type: "order", fields: ({ total }) => ({ total }), get });
  declare("save", { forRecords: "order", expect: { desc: "Saved", check } });
  expect((await executor.call("save", { record: "1" })).ok).toBe(true);
  expect(contextOf(executor).wasRead).toBe(wasRead);
});
