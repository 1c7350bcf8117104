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

describe("a missing record is not taken for deleted", () => {
  test("when its untyped list unmounted, and a source of another type stays", async () => {
    const app = setUp();
    const unmount = app.executor.exposeRecords(() => [{ id: "o1" }], { fields });
    const leave = () => {
      unmount();
      app.executor.exposeRecords(() => [{ id: "u1" }], { type: "user", fields });
    };
    expect(await outcomeOf(app, leave)).toContain('"o1" is out of view');
  });

  test("when its list unmounted, and another record's detail pane stays", async () => {
    const app = setUp();
    const unmount = app.executor.exposeRecords(() => [{ id: "o1" }, { id: "o2" }], { fields });
    app.executor.exposeRecords(() => [{ id: "o2" }], { fields });
    expect(await outcomeOf(app, unmount)).toContain('"o1" is out of view');
  });

  test.each([{ view: { page: 2 } }, { total: 500 }])(
    "when it was never among a part, given by %j",
    async (part) => {
      const app = setUp();
      app.executor.exposeRecords(() => [{ id: "o51" }], { fields, ...part });
      expect(await outcomeOf(app, () => {})).toContain('"o1" is out of view');
    },
  );
});

describe("an id that two types share", () => {
  function withTicketAndOrder() {
    const app = setUp();
    app.executor.exposeRecords(() => [{ id: 1 }], {
      type: "ticket",
      fields: () => ({ closed: true }),
    });
    app.executor.exposeRecords(() => [{ id: 1 }], {
      type: "order",
      fields: () => ({ closed: false }),
    });
    return app;
  }
  const ambiguous = expect.stringContaining('"ticket" and "order" share this id');

  test("is shown in no prompt, and onError hears of it", async () => {
    const { executor, declare, prompts, errors } = withTicketAndOrder();
    const requests = prompts();
    declare("close", { record: 1, kind: "danger" });
    expect(await executor.call("close", { record: 1 })).toMatchObject({
      ran: false,
      error: { message: ambiguous },
    });
    expect([requests, errors]).toEqual([[], [ambiguous]]);
  });

  test("satisfies no check until its type is named", async () => {
    const { executor, declare, advance } = withTicketAndOrder();
    const isClosed = { desc: "Closed", check: ({ record }) => record(1).closed };
    declare("close", { record: 1, expect: isClosed });
    declare("close_ticket", { record: { type: "ticket", id: 1 }, expect: isClosed });
    const receipts = ["close", "close_ticket"].map((id) => executor.call(id, { record: 1 }));
    await advance(2_000);
    expect(await Promise.all(receipts)).toMatchObject([
      { error: { message: ambiguous } },
      { ok: true },
    ]);
  });
});

describe("a record that was never exposed is not taken for deleted", () => {
  test("when the page has no records of its type", async () => {
    expect(await outcomeOf(setUp(), () => {})).toContain("of no type that the page exposes");
  });

  test("when it is the called row", async () => {
    const { executor, declare, advance } = setUp();
    executor.exposeRecords(() => [{ id: "o2" }], { fields });
    declare("delete", { record: "o1", expect: isGone });
    const receipt = executor.call("delete", { record: "o1" });
    await advance(2_000);
    expect((await receipt).error.message).toContain("was not exposed before the run either");
  });
});
