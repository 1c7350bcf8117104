import { describe, expect, test } from "vitest";
import { setUp } from "../../support/executor.ts";

const fields = () => ({});
const isGone = { desc: "It is gone", check: ({ record }) => !record("o1") };

async function outcomeOf({ executor, declare, advance }, run) {
  declare("delete", { run, expect: isGone });
  const receipt = executor.call("delete");
  await advance(2_000);
  return (await receipt).error?.message ?? "ok";
}

describe("a record that can no longer be found", () => {
  test("is not taken for deleted when another page was loaded", async () => {
    const app = setUp();
    let page = 1;
    app.executor.exposeRecords(() => [{ id: `o${page}` }], { fields, view: () => page });
    expect(await outcomeOf(app, () => void (page = 2))).toContain('"o1" is out of view');
  });

  test("is not taken for deleted when its only source unmounted", async () => {
    const app = setUp();
    const unmount = app.executor.exposeRecords(() => [{ id: "o1" }], { type: "order", fields });
    app.executor.exposeRecords(() => [{ id: "u1" }], { type: "user", fields });
    expect(await outcomeOf(app, unmount)).toContain('"o1" is out of view');
  });

  test("is deleted when the same view no longer holds it", async () => {
    const app = setUp();
    const orders = [{ id: "o1" }];
    app.executor.exposeRecords(() => orders, { fields, view: { page: 1 } });
    expect(await outcomeOf(app, () => void orders.pop())).toBe("ok");
  });

  test("is deleted when its detail pane gave way to a whole list without it", async () => {
    const app = setUp();
    const unmount = app.executor.exposeRecords(() => [{ id: "o1" }], { fields });
    const backToList = () => {
      unmount();
      app.executor.exposeRecords(() => [{ id: "o2" }], { fields });
    };
    expect(await outcomeOf(app, backToList)).toBe("ok");
  });
});
