// @vitest-environment jsdom
import { describe, expect, test } from "vitest";
import * as z from "zod";
import { mountAdmin, RESOURCES, shop, where } from "./app.tsx";
import { onFakeRest, onJsonServer } from "./servers.ts";

const passing = async () => {};

async function mount(canAccess, count) {
  const { provider, rows } = onFakeRest(shop(count));
  const authProvider = { checkAuth: passing, checkError: passing, logout: passing, canAccess };
  const app = await mountAdmin({ provider, authProvider });
  return { ...app, rows, order: (id) => rows("orders").find((it) => it.id === id) };
}

const pagesOf = (executor) =>
  executor.tools().find(({ name }) => name === "open_page").inputSchema.properties.path.description;

describe("canAccess", () => {
  test.each([
    ["edit", "update_orders"],
    ["create", "create_orders"],
    ["delete", "delete_orders"],
  ])("without %s, %s is not offered", async (refused, tool) => {
    const { toolNames, executor } = await mount(async ({ action }) => action !== refused);
    expect(toolNames().filter((name) => name.endsWith("_orders"))).toHaveLength(2);
    expect(toolNames()).not.toContain(tool);
    expect(pagesOf(executor).includes("/orders/:id")).toBe(refused !== "edit");
  });

  test.each([
    ["refuses", async ({ resource }) => resource !== "customers"],
    [
      "throws for",
      async ({ resource }) => resource !== "customers" || Promise.reject(new Error("No")),
    ],
  ])("a resource that it %s is nowhere to be seen", async (_, canAccess) => {
    const { call, read, executor } = await mount(canAccess);
    expect(JSON.stringify([executor.tools(), await read({})])).not.toContain("customers");
    for (const query of [
      { type: "customers", ids: ["1"] },
      { type: "orders", groupBy: "customer_id.city" },
    ])
      expect((await call("read_page", query)).error.code).toBe("INVALID_PARAMS");
  });

  test("without list, a record can be read only by its id", async () => {
    const { call, read } = await mount(
      async (it) => it.resource === "orders" || it.action !== "list",
    );
    expect(await read({ type: "customers", ids: ["1"] })).toMatchObject({ matched: 1 });
    expect(await call("read_page", { type: "customers", limit: 5 })).toMatchObject({ ok: false });
    expect(await call("show_list", { type: "customers" })).toMatchObject({ ok: false });
  });

  test("each call asks again, and so does an undo, about what the undo does", async () => {
    let refused;
    const { call, executor, rows } = await mount(async ({ action }) => action !== refused);
    const updated = await call("update_orders", { records: ["1"], total: 9 });
    const created = await call("create_orders", { status: "paid", total: 1 });
    const deleted = await call("delete_orders", { records: ["2"] });
    await call("read_page", {});
    const before = structuredClone(rows("orders"));
    for (const [action, { undo }] of [
      ["edit", updated],
      ["delete", created],
      ["create", deleted],
    ]) {
      refused = action;
      const receipt = await executor.undo(undo);
      expect([action, (receipt.rows?.failed[0] ?? receipt.error).code]).toEqual([
        action,
        "PERMISSION_DENIED",
      ]);
    }
    refused = "list";
    expect((await call("read_page", { type: "orders", limit: 0 })).error.message).toContain(
      "does not let",
    );
    expect(rows("orders")).toEqual(before);
  });

  test("in a bulk write, it gets each whole record, and the person sees only the allowed ones", async () => {
    const { call, order, prompts } = await mount(
      async ({ action, record }) =>
        action === "list" || action === "show" || record?.margin !== "secret-1",
    );
    const refusal = { ok: 2, failed: [{ id: "2", code: "PERMISSION_DENIED" }] };
    const records = ["1", "2", "3"];
    expect((await call("update_orders", { records, total: 0 })).rows).toMatchObject(refusal);
    expect(prompts[0].records.map(({ id }) => id)).toEqual(["1", "3"]);
    expect((await call("delete_orders", { records })).rows).toMatchObject(refusal);
    expect(order(2).total).toBe(38);
    expect((await call("open_page", { path: "/orders/2" })).error.code).toBe("PERMISSION_DENIED");
    expect(await call("open_page", { path: "/orders/4" })).toMatchObject({ ok: true });
  });

  test.each(["list", "show"])(
    "a record that %s refuses is left out of every read",
    async (refused) => {
      const isHidden = ({ id }, resource) => (resource === "orders" ? id % 2 === 0 : id === 1);
      const { call, read } = await mount(
        async ({ action, resource, record }) =>
          action !== refused || !record || !isHidden(record, resource),
        1_200,
      );
      expect(await read({ type: "orders", limit: 0 })).toMatchObject({ matched: 600 });
      expect((await read({ type: "orders", sort: "-id", limit: 2, fields: [] })).rows).toEqual([
        ["1199"],
        ["1197"],
      ]);
      expect(await read({ type: "orders", ids: ["1", "2"] })).toMatchObject({ matched: 1 });
      expect((await call("update_orders", { records: ["2"], total: 0 })).ok).toBe(false);

      const { records } = await read({});
      expect(records.map(({ fields }) => fields.status)).toEqual([
        "paid",
        undefined,
        "delivered",
        undefined,
        "shipped",
      ]);
    },
  );
});

test("show_list does not count a type that the policy keeps from read_page", async () => {
  const policy = ({ action, args }) =>
    action.id === "read_page" && args.type === "customers" ? { deny: "Private" } : "allow";
  const { call } = await mountAdmin({ policy });
  const denied = await call("show_list", { type: "customers", where: where("city", "eq", "Oslo") });
  expect(denied.error.code).toBe("PERMISSION_DENIED");
  expect(await call("show_list", { type: "orders", sort: "-total" })).toMatchObject({ ok: true });
});

test("show_list is denied as a read would be, if the policy throws about that read", async () => {
  const policy = ({ action, args }) =>
    action.id === "read_page" && args.type === "customers" ? JSON.parse("{") : "allow";
  const { call } = await mountAdmin({ policy });
  const [list, read] = [
    await call("show_list", { type: "customers" }),
    await call("read_page", { type: "customers" }),
  ];
  expect([list.error.code, list.error]).toEqual(["PERMISSION_DENIED", read.error]);
});

describe("only what is listed", () => {
  test("no tool reads, writes, filters or sorts by another field", async () => {
    const { call, read, toolNames } = await mountAdmin();
    expect(toolNames().filter((name) => name.endsWith("_customers"))).toEqual([]);
    const filter = encodeURIComponent(JSON.stringify({ margin_gte: "secret-5" }));
    for (const [id, args, code] of [
      ["read_page", { type: "orders", where: where("margin", "eq", "secret-1") }, "INVALID_PARAMS"],
      ["update_orders", { records: ["1"], margin: "0" }, "INVALID_PARAMS"],
      ["show_list", { type: "orders", sort: "margin" }, "INVALID_PARAMS"],
      ["open_page", { path: `/orders?filter=${filter}` }, "PERMISSION_DENIED"],
      ["open_page", { path: "/%6Frders?sort=margin" }, "PERMISSION_DENIED"],
    ])
      expect([id, (await call(id, args)).error?.code]).toEqual([id, code]);
    expect(JSON.stringify([await read({}), await read({ type: "customers" })])).not.toContain(
      "secret",
    );
  });

  test("an id does not lead to another resource", async () => {
    const { provider } = await onJsonServer(shop());
    const asked = [];
    const getOne = (name, params) => (asked.push(params.id), provider.getOne(name, params));
    const getMany = () => Promise.reject(new Error("Not implemented"));
    const { read } = await mountAdmin({ provider: { ...provider, getOne, getMany } });
    expect(await read({ type: "orders", ids: ["../customers/1", "1"] })).toMatchObject({
      matched: 1,
    });
    expect(asked).toEqual(["1"]);
  });

  test.each([
    [{ fields: "status" }, "`resources.orders.fields` must be a list"],
    [{ feilds: [] }, '"fields"'],
    [{ fields: ["address.city"] }, "only top-level keys"],
    [{ references: { customer_id: "clients" } }, '"clients", which is not one of the `resources`'],
    [{ update: z.object({ margin: z.string() }) }, '`resources.orders.update` has "margin"'],
    [{ create: true }, "`resources.orders.create` must be an object schema"],
  ])("a wrong option declares nothing, and says why (%#)", async (options, cause) => {
    const resources = { ...RESOURCES, orders: { ...RESOURCES.orders, ...options } };
    const { toolNames, errors } = await mountAdmin({ resources });
    expect(toolNames()).toEqual(["read_page"]);
    expect(errors).toEqual([expect.stringContaining(cause)]);
  });
});
