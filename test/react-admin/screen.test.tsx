// @vitest-environment jsdom
import { setTimeout as sleep } from "node:timers/promises";
import { fireEvent, screen } from "@testing-library/react";
import {
  InfiniteListBase,
  LinkBase,
  ListBase,
  ReferenceArrayInputBase,
  ReferenceManyFieldBase,
  EditBase,
  Form,
  ShowBase,
  useGetList,
  useInfinitePaginationContext,
} from "ra-core";
import fakeRest from "ra-data-fakerest";
import { lazy } from "react";
import { describe, expect, test } from "vitest";
import { List, mountAdmin, Rows, rowsOnScreen, shop, waitFor, where } from "./app.tsx";
import { onFakeRest, onJsonServer, onSimpleRest } from "./servers.ts";

const idsOnScreen = () => rowsOnScreen().map((row) => row.split(" ")[0]);
const seen = ({ executor }, type = "orders") =>
  executor.describe().records.flatMap((it) => (it.type === type ? it.id : []));

describe("the rows on the screen", () => {
  test("are the list's, with its own filter and order, and not those of a sidebar", async () => {
    function Sidebar() {
      useGetList("orders", { pagination: { page: 1, perPage: 3 } });
      return null;
    }
    const list = (
      <>
        <Sidebar />
        <List
          filter={{ status: "paid", margin_q: "secret" }}
          sort={{ field: "total", order: "DESC" }}
        />
      </>
    );
    const app = await mountAdmin({ orders: { list } });
    expect(seen(app)).toHaveLength(5);
    expect(seen(app)).toEqual(idsOnScreen());
    expect((await app.read({})).views).toMatchObject([
      { view: { filter: { status: "paid" }, otherFilters: 1, sort: "-total", page: 1 }, total: 10 },
    ]);
    expect(JSON.stringify(await app.read({}))).not.toContain("secret");
  });

  test("are read alone with onScreen, and lead to their customers", async () => {
    const app = await mountAdmin({
      orders: { list: <List sort={{ field: "id", order: "DESC" }} /> },
    });
    const query = { type: "orders", fields: ["customer_id.name"], limit: 2 };
    expect(await app.read({ ...query, onScreen: true })).toMatchObject({
      matched: 5,
      rows: [
        ["30", "Bob"],
        ["29", "Ann"],
      ],
    });
    const inOslo = where("customer_id.city", "eq", "Oslo");
    expect((await app.read({ ...query, where: inOslo })).matched).toBe(15);
  });

  test("are waited for, if onScreen asks before the list has loaded", async () => {
    const provider = fakeRest(shop());
    let delay = 0;
    const getList = (...args) => sleep(delay).then(() => provider.getList(...args));
    const list = (
      <>
        <List />
        <LinkBase to="/customers">Customers</LinkBase>
      </>
    );
    const app = await mountAdmin({ provider: { ...provider, getList }, orders: { list } });
    delay = 200;
    fireEvent.click(screen.getByText("Customers"));
    const hasView = ({ type }) => type === "customers";
    await waitFor(() => expect(app.executor.describe().views?.some(hasView)).toBe(true));
    expect(
      await app.read({ type: "customers", onScreen: true, fields: ["name"], limit: 1 }),
    ).toMatchObject({ matched: 4, rows: [["1", "Ann"]] });
  });

  test("follow the page, and an edit page shows its one record", async () => {
    const app = await mountAdmin();
    expect(await app.call("open_page", { path: "/orders/7" })).toMatchObject({ ok: true });
    expect(screen.getByLabelText("status").value).toBe("paid");
    expect(seen(app)).toEqual(["7"]);
    const { changed } = await app.call("open_page", { path: "/customers" });
    expect([seen(app), seen(app, "customers")]).toEqual([[], ["1", "2", "3", "4"]]);
    expect(changed.records).toMatchObject({ added: [], removed: [] });
    expect(app.errors).toEqual([]);
  });

  test("grow with an infinite list", async () => {
    function More() {
      const { fetchNextPage } = useInfinitePaginationContext();
      return <button onClick={() => fetchNextPage()}>More</button>;
    }
    const list = (
      <InfiniteListBase perPage={2}>
        <Rows />
        <More />
      </InfiniteListBase>
    );
    const app = await mountAdmin({ orders: { list } });
    fireEvent.click(screen.getByText("More"));
    await waitFor(() => expect(seen(app)).toEqual(["1", "2", "3", "4"]));
  });

  test("include the related records on another record's page", async () => {
    const show = (
      <ShowBase>
        <ReferenceManyFieldBase reference="orders" target="customer_id" perPage={3}>
          <Rows />
        </ReferenceManyFieldBase>
      </ShowBase>
    );
    const app = await mountAdmin({ customers: { show } });
    await app.call("open_page", { path: "/customers/2/show" });
    expect([seen(app, "customers"), seen(app)]).toEqual([["2"], ["30", "26", "22"]]);
    expect(seen(app)).toEqual(idsOnScreen());
  });

  test("do not include the choices of an input", async () => {
    const edit = (
      <EditBase>
        <Form>
          <ReferenceArrayInputBase source="order_ids" reference="orders">
            <p>Choices</p>
          </ReferenceArrayInputBase>
        </Form>
      </EditBase>
    );
    const app = await mountAdmin({ customers: { edit } });
    await app.call("open_page", { path: "/customers/2" });
    expect(screen.getByText("Choices")).toBeDefined();
    expect(seen(app)).toEqual([]);
  });

  test("are not guessed where a page has two lists of one resource", async () => {
    const list = ["paid", "shipped"].map((status) => (
      <List key={status} filter={{ status }} storeKey={status} disableSyncWithLocation />
    ));
    const app = await mountAdmin({ orders: { list: <>{list}</> } });
    expect(rowsOnScreen()).toHaveLength(10);
    expect(seen(app)).toEqual([]);
  });
});

describe("show_list", () => {
  const show = (app, args) => app.call("show_list", { type: "orders", ...args });

  test.each([
    ["ra-data-fakerest", onFakeRest],
    ["json-server", onJsonServer],
  ])("finds how %s spells an operator", async (_, start) => {
    const app = await mountAdmin({ provider: (await start(shop())).provider, path: "/customers" });
    for (const [args, ids] of [
      [{ where: where("status", "ne", "paid") }, [2, 3, 5, 6, 8]],
      [{ where: where("note", "contains", "twice"), page: 2 }, [26]],
      [{ where: where("status", "in", ["paid", "delivered"]), sort: "-id" }, [30, 28, 27, 25, 24]],
      [{ query: "twice" }, [1, 6, 11, 16, 21]],
      [{}, [1, 2, 3, 4, 5]],
    ]) {
      expect((await show(app, args)).error).toBeUndefined();
      expect(idsOnScreen()).toEqual(ids.map(String));
    }
  });

  test.each([
    ["days", (date) => date.toLocaleDateString("sv")],
    ["local times", (date) => date.toLocaleString("sv")],
    ["times in UTC", (date) => date.toJSON()],
    ["epoch seconds", (date) => date / 1_000],
  ])("shows a day or a month of a field that holds %s", async (_, spell) => {
    const dates = ["02-28T23:30", "03-01T00:30", "03-31T23:30", "04-01T00:30"];
    const orders = dates.map((it, index) => ({
      id: index + 1,
      status: "paid",
      date: spell(new Date(`2026-${it}`)),
    }));
    const { call } = await mountAdmin({
      provider: onFakeRest({ orders }).provider,
      resources: { orders: { fields: ["status", "date"] } },
    });
    for (const [op, value, ids] of [
      ["eq", "2026-03", [2, 3]],
      ["eq", "2026-03-31", [3]],
      ["lte", "2026-03-31", [1, 2, 3]],
      ["gt", "2026-03-31", [4]],
    ]) {
      const { error } = await call("show_list", {
        type: "orders",
        where: where("date", op, value),
      });
      expect([op, error, rowsOnScreen()]).toEqual([op, undefined, ids.map((id) => `${id} paid`)]);
    }
  });

  test("leaves the screen alone if the server would ignore the filter, the search or the order", async () => {
    const { provider } = await onSimpleRest(shop());
    const getList = (name, params) =>
      provider.getList(name, { ...params, sort: { field: "id", order: "ASC" } });
    const app = await mountAdmin({ provider: { ...provider, getList }, path: "/customers" });
    for (const args of [{ where: where("total", "lte", 95) }, { query: "twice" }]) {
      const { error } = await show(app, args);
      expect(error.message).toContain("Answer from read_page instead");
      expect(error.message).not.toMatch(/\blte|Correct the arguments/);
    }
    const { error } = await show(app, { where: where("total", "lt", 95) });
    expect(error.message).toContain("do without lt");
    expect((await show(app, { sort: "total" })).error.code).toBe("INVALID_PARAMS");
    expect(app.location.current.pathname).toBe("/customers");
  });

  test("waits for a list page that takes longer to appear than `timeouts.expect`", async () => {
    const Slow = lazy(() => sleep(1_500, { default: List }));
    const orders = { list: <Slow /> };
    const app = await mountAdmin({
      orders,
      path: "/customers",
      timeouts: { expect: 100, settle: 100 },
    });
    expect((await show(app, { sort: "-id" })).error).toBeUndefined();
    expect(idsOnScreen()[0]).toBe("30");
  });

  test.each([
    ["ignores the address", { disableSyncWithLocation: true }],
    ["has a fixed filter", { filter: { status: "shipped" } }],
  ])("fails if the list %s", async (_, props) => {
    const list = (
      <ListBase {...props}>
        <Rows />
      </ListBase>
    );
    const app = await mountAdmin({ orders: { list }, timeouts: { expect: 300 } });
    const { error } = await show(app, { where: where("status", "eq", "paid") });
    expect(error).toMatchObject({
      code: "EXPECTATION_FAILED",
      message: expect.stringContaining("another filter"),
    });
  });
});
