// @vitest-environment jsdom
import { fireEvent, screen } from "@testing-library/react";
import { useDelete, useGetRecordId, useTakeUndoableMutation } from "ra-core";
import { useAgentTool, useFormTool } from "surehand/react";
import { useSaveOutcome } from "surehand/react-admin";
import { describe, expect, test, vi } from "vitest";
import { Edit, mountAdmin, rowsOnScreen, shop, waitFor } from "./app.tsx";
import { onSimpleRest } from "./servers.ts";

/** An undo bar that stays until a test answers it, and a button that deletes order 2 behind it. */
function Bar() {
  const take = useTakeUndoableMutation();
  const [remove] = useDelete("orders", { id: 2 }, { mutationMode: "undoable" });
  return (
    <>
      <button onClick={() => take()({ isUndo: true })}>Undo</button>
      <button onClick={() => take()({ isUndo: false })}>Close</button>
      <button onClick={() => remove()}>Delete</button>
    </>
  );
}

const press = (name) => fireEvent.click(screen.getByText(name));
const type = (name, value) => fireEvent.change(screen.getByLabelText(name), { target: { value } });

async function mount(intercept, options) {
  const { provider, rows, requests } = await onSimpleRest(shop(), intercept);
  const app = await mountAdmin({ provider, beside: <Bar />, ...options });
  const order = (id) => rows("orders").find((it) => it.id === id);
  const writes = () => requests.filter(({ method }) => method !== "GET");
  return { ...app, order, writes };
}

describe("while the person's save waits behind the undo bar", () => {
  async function afterSave() {
    const app = await mount();
    await app.call("open_page", { path: "/orders/1" });
    type("status", "shipped");
    press("Save");
    await waitFor(() => expect(rowsOnScreen()[0]).toBe("1 shipped"));
    return app;
  }

  test("a write to another row goes ahead, and the refresh waits for the save", async () => {
    const { call, read, order } = await afterSave();
    expect(await call("update_orders", { records: ["3"], status: "paid" })).toMatchObject({
      ok: true,
    });
    await read({});
    expect(rowsOnScreen()[0]).toBe("1 shipped");
    press("Undo");
    await waitFor(() =>
      expect(rowsOnScreen().slice(0, 3)).toEqual(["1 paid", "2 shipped", "3 paid"]),
    );
    expect(order(1).status).toBe("paid");
  });

  test.each([
    ["Close", "shipped"],
    ["Undo", "paid"],
  ])("a write to that row waits for %s, so that neither is lost", async (button, status) => {
    const { call, executor, order, writes } = await afterSave();
    const calling = call("update_orders", { records: ["1"], total: 9 });
    await waitFor(() => expect(executor.calls().at(-1).timeline.at(-1).state).toBe("policy"));
    expect(writes()).toEqual([]);
    press(button);
    const receipt = await calling;
    expect(receipt.changed.records.updated).toMatchObject([{ id: "1", fields: ["total"] }]);
    expect(order(1)).toMatchObject({ status, total: 9 });
  });

  test("a row that the person has deleted is not written back", async () => {
    const { call, executor, order } = await mount();
    press("Delete");
    await waitFor(() => expect(rowsOnScreen()).not.toContain("2 shipped"));
    const calling = call("update_orders", { records: ["2"], total: 9 });
    await waitFor(() => expect(executor.calls().at(-1).timeline.at(-1).state).toBe("policy"));
    press("Close");
    expect(await calling).toMatchObject({ ok: false });
    expect(order(2)).toBeUndefined();
  });
});

describe("a form tool with useSaveOutcome", () => {
  function EditWithTool(props) {
    const form = useFormTool({
      id: "edit_order",
      desc: "Edit the order.",
      record: { type: "orders", id: useGetRecordId() },
      sets: ({ record: _record, ...values }) => values,
      outcome: useSaveOutcome(),
    });
    return (
      <div ref={form}>
        <Edit {...props} />
      </div>
    );
  }

  async function submit(intercept, props) {
    const app = await mount(intercept, { orders: { edit: <EditWithTool {...props} /> } });
    expect(await app.call("open_page", { path: "/orders/1" })).toMatchObject({ ok: true });
    return { ...app, calling: app.call("edit_order", { record: "1", note: "Fragile" }) };
  }
  const refusing = async ({ method }) =>
    method === "PUT" ? [422, { message: "Invalid", errors: { note: "Too rude" } }] : undefined;
  const leftForm = () => waitFor(() => expect(rowsOnScreen()).not.toEqual([]));

  test("succeeds once the server has the values, and names them", async () => {
    const { calling, order } = await submit();
    await leftForm();
    press("Close");
    expect((await calling).changed.records.updated).toMatchObject([
      { id: "1", values: { note: ["Ring twice", "Fragile"] } },
    ]);
    expect(order(1).note).toBe("Fragile");
  });

  test.each([
    ["Undo", "The person pressed Undo"],
    ["Close", "Invalid"],
  ])("fails with the reason after %s", async (button, reason) => {
    const { calling } = await submit(refusing);
    await leftForm();
    press(button);
    expect((await calling).error).toMatchObject({
      code: "OUTCOME_FAILED",
      message: expect.stringContaining(reason),
    });
  });

  test("succeeds without a bar in the pessimistic mode", async () => {
    const { calling, order } = await submit(undefined, { mutationMode: "pessimistic" });
    expect(await calling).toMatchObject({ ok: true });
    expect(order(1).note).toBe("Fragile");
  });
});

describe("the server's answer to a write", () => {
  const answering = (answer) => async (sent, request) =>
    sent.method === "GET" ? undefined : answer(sent, request);

  test("validation errors are named by field", async () => {
    const errors = { total: { message: "Too high" }, root: { serverError: "The order is closed" } };
    const { call } = await mount(answering(() => [422, { errors }]));
    const reason = expect.stringContaining("total: Too high; The order is closed");
    const updated = await call("update_orders", { records: ["1"], total: 999 });
    const error = { code: "FORM_INVALID", message: reason, fields: { total: "Too high" } };
    expect(updated.rows.failed).toMatchObject([{ id: "1", ...error }]);
    const created = await call("create_orders", { status: "paid", total: 999 });
    expect(created.error).toEqual(error);
  });

  test("an error about a field that is not listed does not give its value away", async () => {
    const errors = { margin: "secret-0 is too low" };
    const { call, executor } = await mount(answering(() => [422, { errors }]));
    const { rows } = await call("update_orders", { records: ["1"], total: 1.5 });
    expect(rows.failed[0].message).toContain("a field that is not listed is invalid");
    expect(JSON.stringify(executor.calls().map((it) => it.receipt))).not.toMatch(/secret|margin/);
  });

  test("a 200 that changed nothing is a failure, for an update and for a delete", async () => {
    const { call } = await mount(
      answering(() => [200, { id: 1, total: 999 }]),
      { timeouts: { expect: 50 } },
    );
    for (const receipt of [
      await call("update_orders", { records: ["1"], total: 999 }),
      await call("delete_orders", { records: ["1"] }),
    ])
      expect(receipt.rows.failed).toMatchObject([{ code: "EXPECTATION_FAILED" }]);
  });

  test("a dropped connection is an unknown outcome", async () => {
    const { call } = await mount(answering((_, request) => (request.socket.destroy(), [500, {}])));
    const { rows } = await call("update_orders", { records: ["1"], total: 999 });
    expect(rows).toMatchObject({ ok: 0, unknown: 1 });
  });

  test("a bulk call has six requests under way, and Stop spares the other rows", async () => {
    const held = [];
    const { executor, writes } = await mount(answering(() => new Promise((it) => held.push(it))));
    const stop = new AbortController();
    const records = Array.from({ length: 20 }, (_, index) => `${index + 1}`);
    const calling = executor.call("update_orders", { records, total: 0 }, { signal: stop.signal });
    await waitFor(() => expect(held).toHaveLength(6));
    stop.abort();
    expect((await calling).error.code).toBe("CANCELLED");
    for (const release of held) release();
    await waitFor(() => expect(executor.calls().at(-1).rows.ok).toBe(6));
    expect(writes()).toHaveLength(6);
  });

  test.each([401, 403])(
    "checkError hears of a %i, which does not pass for a deleted row",
    async (status) => {
      let isTurnedAway = false;
      const checkError = vi.fn(async (error) => {
        if (error.status === status) throw Object.assign(new Error("No"), { logoutUser: false });
      });
      const { call, order } = await mount(
        async ({ method }) => {
          isTurnedAway ||= method === "DELETE";
          return isTurnedAway ? [status, { message: "Turned away" }] : undefined;
        },
        { authProvider: { checkError, checkAuth: async () => {}, logout: async () => {} } },
      );
      expect(await call("delete_orders", { records: ["1"] })).toMatchObject({ rows: { ok: 0 } });
      expect(checkError).toHaveBeenCalledWith(expect.objectContaining({ status }));
      expect(order(1)).toBeDefined();
      for (const query of [{ limit: 0 }, { ids: ["1"] }]) {
        const { error } = await call("read_page", { type: "orders", ...query });
        expect(error.message).toContain("Turned away");
      }
    },
  );
});

describe("the refresh", () => {
  test("follows an action that is declared beside, on one of the types", async () => {
    function Refund() {
      useAgentTool({
        id: "refund",
        desc: "Refund an order.",
        forRecords: "orders",
        sets: () => ({ status: "refunded" }),
        run: ({ record }) => void (app.order(Number(record)).status = "refunded"),
      });
      return null;
    }
    const app = await mount(undefined, { beside: <Refund /> });
    expect(await app.call("refund", { record: "2" })).toMatchObject({ ok: true });
    await app.read({});
    expect(rowsOnScreen()[1]).toBe("2 refunded");
  });

  test("leaves the open form of another record as the person has it", async () => {
    const { call, read, order } = await mount(undefined, { path: "/orders/1" });
    type("note", "Half a sent");
    order(1).total = 2;
    await call("update_orders", { records: ["2"], total: 9 });
    await read({});
    expect(screen.getByLabelText("note").value).toBe("Half a sent");
  });

  test("leaves a form alone also after a write to its record was refused", async () => {
    const policy = ({ action }) => (action.record === "1" ? "confirm" : "allow");
    const { call, read, order } = await mount(undefined, {
      path: "/orders/1",
      policy,
      answer: "decline",
    });
    type("note", "Half a sent");
    expect(await call("update_orders", { records: ["1"], total: 9 })).toMatchObject({ ran: false });
    order(1).total = 2;
    expect(await call("update_orders", { records: ["2"], total: 9 })).toMatchObject({ ok: true });
    await read({});
    expect(screen.getByLabelText("note").value).toBe("Half a sent");
  });

  test("shows a write in the record's own form", async () => {
    const { call } = await mount(undefined, { path: "/orders/1" });
    await call("update_orders", { records: ["1"], note: "Fragile" });
    await waitFor(() => expect(screen.getByLabelText("note").value).toBe("Fragile"));
  });
});
