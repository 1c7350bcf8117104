import { expect, test } from "vitest";
import { serve } from "./harness.ts";

const app = serve("start:admin");

function request(method, path, body?) {
  return fetch(`${app.origin()}/api/${path}`, {
    method,
    headers: { origin: app.origin() },
    ...(body && { body: JSON.stringify(body) }),
  });
}
const api = async (method, path, body?) => (await request(method, path, body)).json();
const stored = (id) => api("GET", `orders/${id}`);
async function storedOrders() {
  const ranges = Array.from({ length: 10 }, (_, page) => [page * 1_000, page * 1_000 + 999]);
  return (await Promise.all(ranges.map((it) => api("GET", `orders?range=[${it.join()}]`)))).flat();
}

/** The admin on fresh data. Its server answers at once, unless `server` leaves `latency` out. */
async function openAdmin(
  path = "/#/orders",
  { server = { latency: 0 } as object, ...options } = {},
) {
  await api("POST", "reset", server);
  const page = await app.open("about:blank", {
    allowedErrors: /HttpError|status of (40[349]|422|503)/,
    ...options,
  });
  const requests: string[] = [];
  page.on("request", (request) => void requests.push(`${request.method()} ${request.url()}`));
  await page.clock.install();
  await page.goto(app.origin() + path);
  await rowOf(page, 1).waitFor();
  // As text, because Vitest rewrites `import()` in a function.
  await page.evaluate(
    `import("/src/agent/executor.ts").then((it) => void (window.executor = it.executor))`,
  );
  const chat = page.getByRole("complementary").filter({ has: page.getByRole("log") });
  const call = (id, args) => page.evaluate(([id, args]) => executor.call(id, args), [id, args]);
  const approve = () => page.getByRole("button", { name: "Approve" }).click();

  return {
    page,
    chat,
    call,
    approve,
    callApproved: async (id, args) => (await Promise.all([call(id, args), approve()]))[0],
    calls: () => page.evaluate(() => executor.calls().map(({ actionId }) => actionId)),
    foreignRequests: () => requests.filter((it) => !it.includes(` ${app.origin()}/`)),
    saves: () => requests.filter((it) => it.startsWith("PUT ")).length,
    shown: (place) => rowOf(page, place).innerText(),
    async switchTo(mode) {
      await page.getByRole("button", { name: `Server ${mode}` }).click();
      await page.getByRole("button", { name: `Server ${mode}`, pressed: true }).waitFor();
    },
    async ask(request) {
      if (!(await chat.getByRole("log").isVisible())) {
        await page.getByRole("button", { name: "Assistant" }).click();
      }
      await chat.getByLabel("Message", { exact: true }).fill(request);
      await page.keyboard.press("Enter");
    },
    async hears(text) {
      await chat.getByRole("log").getByText(text).waitFor();
      await chat.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
    },
  };
}

// The rows that stand in while a list loads are blank.
const rowOf = (page, place) => page.locator("main tbody tr", { hasText: /\d/ }).nth(place - 1);
const idsShown = async (page) =>
  (await page.locator("main tbody td:first-child").allInnerTexts()).map(Number);
const centsOf = (orders) => orders.reduce((sum, { total }) => sum + Math.round(total * 100), 0);
const dollars = (cents) =>
  (cents / 100).toLocaleString("en", { style: "currency", currency: "USD" });

const SHIP = { records: ["2"], status: "shipped" };

test("each question about all 10,000 orders takes one read, and leaves the screen alone", async () => {
  const admin = await openAdmin();
  const orders = await storedOrders();
  const ranked = (keyOf) =>
    [...new Set(orders.map(keyOf))]
      .map((key) => ({ key, group: orders.filter((it) => keyOf(it) === key) }))
      .sort((a, b) => centsOf(b.group) - centsOf(a.group))
      .map(({ key, group }) => [key, `${group.length}`, dollars(centsOf(group))]);
  async function tableFor(question, heading) {
    await admin.ask(question);
    await admin.hears(new RegExp(`^${heading}$`));
    const rows = await admin.chat.getByRole("table").last().locator("tbody tr").allInnerTexts();
    return rows.map((row) => row.split("\t"));
  }

  const byStatus = ranked(({ status }) => status);
  expect(await tableFor("What are the orders worth, by status?", "Status")).toEqual(byStatus);
  const byMonth = ranked(({ date }) => date.slice(0, 7));
  expect(await tableFor("Which month was best?", "Month")).toEqual(byMonth.slice(0, 1));
  const byCustomer = ranked(({ customer }) => customer);
  expect(await tableFor("Who are the top three customers?", "Customer")).toEqual(
    byCustomer.slice(0, 3),
  );
  expect(await admin.calls()).toEqual(["read_page", "read_page", "read_page"]);

  const read = async (query) => (await admin.call("read_page", { type: "orders", ...query })).data;
  const inOsaka = (await api("GET", 'customers?filter={"city":"Osaka"}')).map(({ id }) => id);
  const fromOsaka = orders.filter((it) => inOsaka.includes(it.customer_id));
  const where = [{ field: "customer_id.city", op: "eq", value: "Osaka" }];
  expect(await read({ where, sum: ["total"], limit: 0 })).toMatchObject({
    matched: fromOsaka.length,
    sums: { total: centsOf(fromOsaka) / 100 },
  });

  const both = [
    { field: "status", op: "eq", value: "pending" },
    { field: "total", op: "gt", value: 800 },
  ];
  const either = orders.filter(({ status, total }) => status === "pending" || total > 800);
  expect((await read({ any: both, limit: 0 })).matched).toBe(either.length);
  const large = orders
    .filter(({ status, total }) => status === "pending" && total > 800)
    .sort((a, b) => b.total - a.total);
  expect(
    await read({ where: both, sort: "-total", fields: ["total"], offset: 250, limit: 1 }),
  ).toMatchObject({
    matched: large.length,
    rows: [[`${large[250].id}`, large[250].total]],
  });
  expect(await admin.shown(1)).toContain("Ada Berg");
  expect(admin.foreignRequests()).toEqual([]);
});

test("on a phone, the first three of the person's own filter and order are marked", async () => {
  const admin = await openAdmin(
    `/#/orders?filter={"status":"shipped"}&sort=total&order=DESC&page=2`,
    { viewport: { width: 390, height: 700 }, isMobile: true, hasTouch: true },
  );
  const orders = await storedOrders();
  const shipped = orders.filter((it) => it.status === "shipped").sort((a, b) => b.total - a.total);
  const three = shipped.slice(25, 28);
  expect((await idsShown(admin.page)).slice(0, 3)).toEqual(three.map(({ id }) => id));

  await admin.ask("Mark the first three on my screen as delivered");
  const button = await admin.page.getByRole("button", { name: "Approve" }).boundingBox();
  expect(await admin.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  expect(button.x + button.width).toBeLessThanOrEqual(390);
  expect(button.y + button.height).toBeLessThanOrEqual(700);
  await admin.approve();
  await admin.hears("The server has saved 3 orders as delivered.");
  for (const order of three) order.status = "delivered";
  expect(await storedOrders()).toEqual(orders);
  expect(await admin.calls()).toEqual(["read_page", "update_orders"]);
  await expect.poll(async () => (await idsShown(admin.page))[0]).toBe(shipped[28].id);
});

test("the list shows the shipped orders of the customer whose page was open", async () => {
  const admin = await openAdmin("/#/customers");
  const { page } = admin;
  await admin.ask("Show me this customer's shipped orders");
  await admin.hears("Please open one customer's page");
  await page.getByRole("cell", { name: "Chen Berg" }).click();
  await page.getByRole("button", { name: "Delete" }).waitFor();

  await admin.ask("Show me this customer's shipped orders");
  await admin.hears("The list shows the shipped orders of Chen Berg.");
  const wanted = (await storedOrders()).filter(
    (it) => it.customer_id === 3 && it.status === "shipped",
  );
  expect(await idsShown(page)).toEqual(wanted.map(({ id }) => id));
  await expect
    .poll(() => page.getByRole("combobox", { name: "Customer" }).inputValue())
    .toBe("Chen Berg");
});

test("an order that is not on the screen is changed, and the undo keeps someone else's edit", async () => {
  const admin = await openAdmin("/#/customers");
  const before = await stored(9001);
  await admin.ask("Mark order 9001 as shipped");
  await admin.hears("The server has saved order 9001 as shipped.");
  expect(await stored(9001)).toEqual({ ...before, status: "shipped" });
  expect(await admin.calls()).toEqual(["update_orders"]);

  const edits = { note: "Ring twice", total: 12.5 };
  await api("PUT", "orders/9001", { status: "shipped", ...edits });
  await admin.ask("Undo that");
  await admin.hears("That is undone.");
  expect(await stored(9001)).toEqual({ ...before, ...edits });
  await admin.ask("Undo that");
  await admin.hears("There is nothing to undo.");
  expect(admin.saves()).toBe(2);

  await admin.ask("Open order 9001 and set its note to Leave it at the door");
  await admin.hears("The server has saved the note.");
  await admin.ask("Undo that");
  await admin.hears("I cannot undo the latest change");
  expect(await stored(9001)).toEqual({ ...before, ...edits, note: "Leave it at the door" });
});

test("with the server's usual latency, a reload and a second tab see the change and the switch", async () => {
  const admin = await openAdmin("/#/orders", { server: {} });
  expect(await admin.call("update_orders", SHIP)).toMatchObject({ ok: true, outcome: "confirmed" });
  const second = await admin.page.context().newPage();
  await Promise.all([second.goto(app.origin()), admin.page.reload()]);
  for (const page of [admin.page, second])
    expect(await rowOf(page, 2).innerText()).toContain("shipped");

  await admin.switchTo("rejects");
  await second.getByRole("button", { name: "Server rejects", pressed: true }).waitFor();
});

test("a customer is created and deleted, and both are undone on the server", async () => {
  const admin = await openAdmin("/#/customers?sort=id&order=DESC");
  const values = { name: "Noor Vance", email: "noor@example.com", city: "Oslo" };
  const created = await admin.call("create_customers", values);
  const path = `customers/${created.data.id}`;
  expect(await api("GET", path)).toEqual({ id: 141, ...values });
  await expect.poll(() => admin.shown(1)).toContain("Noor Vance");

  const deleted = await admin.callApproved("delete_customers", { records: ["141", "1"] });
  expect(deleted.rows).toMatchObject({
    ok: 1,
    failed: [{ id: "1", message: expect.stringContaining("who has orders cannot be deleted") }],
  });
  expect((await request("GET", path)).status).toBe(404);
  expect((await api("GET", "customers/1")).name).toBe("Ada Berg");

  // The agent cannot read the email address, and it comes back all the same.
  expect(await admin.callApproved("undo_call", { callId: deleted.undo })).toMatchObject({
    ok: true,
  });
  expect(await api("GET", path)).toEqual({ id: 141, ...values });
  expect(await admin.call("undo_call", { callId: created.undo })).toMatchObject({ ok: true });
  expect((await request("GET", path)).status).toBe(404);
});

test("a rejected save is a failure, and a stalled one is unknown and not sent twice", async () => {
  const admin = await openAdmin();
  const before = await stored(2);
  await admin.switchTo("rejects");
  await admin.ask("Mark order 2 as shipped");
  await admin.hears(/The change was not saved.*“The server rejected the change.”$/);
  expect(await stored(2)).toEqual(before);

  for (const [index, [mode, ok, status]] of [
    ["rejects", false, "pending"],
    ["accepts", true, "shipped"],
  ].entries()) {
    await admin.switchTo("stalls");
    const stalled = admin.call("update_orders", SHIP);
    await expect.poll(admin.saves).toBe(index + 2);
    await admin.page.clock.fastForward(30_000);
    expect((await stalled).rows.failed).toMatchObject([{ code: "OUTCOME_UNKNOWN" }]);
    expect((await stored(2)).status).toBe("pending");
    expect(JSON.stringify(await admin.call("update_orders", SHIP))).toContain("ACTION_UNAVAILABLE");

    await admin.switchTo(mode);
    await expect.poll(() => admin.page.evaluate(() => executor.calls().at(-2).late?.ok)).toBe(ok);
    expect((await stored(2)).status).toBe(status);
    await expect.poll(() => admin.shown(2)).toContain(status);
    expect(admin.saves()).toBe(index + 2);
  }
});

test("many rows take one prompt and fail one by one, also after a stall of every connection", async () => {
  const admin = await openAdmin("/#/customers");
  const orders = await storedOrders();
  await admin.switchTo("stalls");
  await admin.ask("Ship the 20 oldest pending orders");
  await admin.approve();
  await expect.poll(admin.saves).toBe(6);
  await admin.switchTo("accepts");
  await admin.hears("The server has saved 20 orders as shipped.");

  const cancelled = await admin.callApproved("update_orders", {
    records: ["5", "7"],
    status: "cancelled",
  });
  const message = expect.stringContaining("status: A delivered order cannot be cancelled");
  expect(cancelled.rows).toMatchObject({ ok: 1, failed: [{ id: "7", message }] });

  const oldest = orders.filter(({ status }) => status === "pending").slice(0, 20);
  for (const order of oldest) order.status = "shipped";
  orders[4].status = "cancelled";
  expect(await storedOrders()).toEqual(orders);
});

test("a refund runs with the code that the person types, which the model is never sent", async () => {
  const admin = await openAdmin();
  const sent: string[] = [];
  admin.page.on("request", (request) => {
    if (request.url().endsWith("/api/chat")) sent.push(request.postData());
  });
  for (const [code, reply, status] of [
    ["135791", /That did not work.*“The manager's code is wrong.”$/, "delivered"],
    ["246810", "Order 7 is refunded.", "refunded"],
  ]) {
    await admin.ask("Refund order 7");
    const prompt = admin.page.getByRole("alertdialog");
    await prompt.getByText("the code is 246810").waitFor();
    await prompt.getByLabel(/code/).fill(code);
    await admin.approve();
    await admin.hears(reply);
    expect((await stored(7)).status).toBe(status);
  }
  await expect.poll(() => admin.shown(7)).toContain("refunded");
  expect(sent.join()).toContain("refund_order");
  expect(sent.join()).not.toMatch(/135791|246810/);
});

test("a form's receipt has the server's errors by field, and then the fields that were saved", async () => {
  const admin = await openAdmin();
  const before = await stored(7);
  const edit = (args) => admin.call("edit_order", { record: "7", ...args });
  expect(await admin.call("open_page", { path: "/orders/7" })).toMatchObject({ ok: true });

  expect((await edit({ status: "cancelled", total: -1 })).error).toEqual({
    code: "FORM_INVALID",
    message: expect.any(String),
    fields: {
      status: "A delivered order cannot be cancelled",
      total: "The total must be more than 0",
    },
  });
  expect(await stored(7)).toEqual(before);

  const changes = { status: "shipped", total: 12.5, note: "Ring twice" };
  await admin.switchTo("rejects");
  expect((await edit(changes)).error.code).toBe("OUTCOME_FAILED");
  expect(await stored(7)).toEqual(before);

  await admin.switchTo("accepts");
  const saved = await edit(changes);
  expect(saved).toMatchObject({ ok: true, outcome: "confirmed" });
  expect(saved.changed.records.updated).toMatchObject([
    {
      id: "7",
      fields: ["status", "total", "note"],
      values: {
        status: ["delivered", "shipped"],
        total: [before.total, 12.5],
        note: ["", "Ring twice"],
      },
    },
  ]);
  expect(await stored(7)).toEqual({ ...before, ...changes });
});

test("the person's typing in an order is neither sent nor wiped without their agreement", async () => {
  const admin = await openAdmin();
  const { page } = admin;
  const before = await stored(42);
  await admin.call("open_page", { path: "/orders/42" });
  const note = page.getByRole("textbox", { name: "Note" });
  await note.fill("");
  await note.pressSequentially("Ring tw");

  async function decline(id, args, heading) {
    const receipt = admin.call(id, args);
    await page.getByRole("group", { name: heading }).getByText("Ring tw").waitFor();
    await page.getByRole("button", { name: "Decline" }).click();
    expect((await receipt).error.code).toBe("CONFIRMATION_DECLINED");
  }
  await decline("update_orders", { records: ["42"], status: "shipped" }, /may be lost/);
  await Promise.all([admin.call("open_page", { path: "/orders/42" }), admin.approve()]);
  await decline("edit_order", { record: "42", total: 12.5 }, /submitted too/);
  expect([await stored(42), await note.inputValue()]).toEqual([before, "Ring tw"]);

  const other = await admin.call("update_orders", SHIP);
  expect([other.ok, await note.inputValue()]).toEqual([true, "Ring tw"]);

  const saving = admin.call("edit_order", { record: "42", total: 12.5 });
  await admin.approve();
  expect(await saving).toMatchObject({ ok: true });
  expect(await stored(42)).toEqual({ ...before, total: 12.5, note: "Ring tw" });
});

test("a flow hands the server's switch to the person, and then saves and gives its result", async () => {
  const admin = await openAdmin();
  await admin.switchTo("rejects");
  await admin.page.evaluate((ship) => {
    const accepts = () =>
      [...document.querySelectorAll("[aria-pressed=true]")].some((it) =>
        /accepts/i.test(it.textContent),
      );
    const expected = { desc: "The server accepts saves", check: accepts };
    executor.register({
      id: "unblock",
      desc: "Unblock.",
      handoff: "Turn saving back on",
      expect: expected,
    });
    executor.register({
      id: "ship",
      desc: "Ship.",
      steps: [{ action: "unblock" }, { action: "update_orders", args: ship, timeout: 5_000 }],
      result: (_, receipts) => receipts[1].outcome,
    });
  }, SHIP);
  const before = await stored(2);
  const receipt = admin.call("ship");
  await admin.page.getByText("Turn saving back on").waitFor();
  expect(await stored(2)).toEqual(before);
  await admin.switchTo("accepts");
  expect(await receipt).toMatchObject({ ok: true, data: "confirmed" });
  expect(await stored(2)).toEqual({ ...before, status: "shipped" });
});

test("a Chinese browser gets the page, the chat, the prompt and the server's refusals in Chinese", async () => {
  const { page, call } = await openAdmin("/", { locale: "zh-CN" });
  await page.getByRole("columnheader", { name: "客户" }).waitFor();
  await page.getByRole("button", { name: "Surehand 开发工具" }).waitFor();
  await page.getByRole("button", { name: "助手" }).click();
  await page.getByRole("button", { name: "为订单 7 退款" }).click();
  await page.getByLabel("经理授权码").fill("246810");
  const prompt = await page.getByRole("alertdialog").innerText();
  expect(prompt.replaceAll("Gus Haas", "")).toMatch(/^[^a-z]+$/i);
  await page.getByRole("button", { name: "批准" }).click();
  await page.getByRole("log").getByText("订单 7 已退款。").waitFor();
  const refused = await call("update_orders", { records: ["7"], status: "shipped" });
  expect(refused.rows.failed[0].message).toContain("已退款的订单不能修改");
});
