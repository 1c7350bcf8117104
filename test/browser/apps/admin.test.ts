import { expect, test } from "vitest";
import { serve } from "./harness.ts";

const app = serve("start:admin");

async function openAdmin(path = "/#/orders") {
  const page = await app.open("about:blank", { allowedErrors: /HttpError/ });
  const requests: string[] = [];
  page.on("request", (request) => void requests.push(request.url()));
  await page.clock.install();
  await page.goto(app.origin() + path);
  await page.getByRole("button", { name: "Server accepts" }).waitFor();
  // As text, because Vitest rewrites `import()` in a function.
  await page.evaluate(`(async () => {
    window.executor = (await import("/src/agent/executor.ts")).executor;
    window.server = (await import("/src/server/server.ts")).server;
  })()`);
  const chat = page.getByRole("complementary", { name: "Assistant", exact: true });
  const bar = page.getByRole("alert").filter({ hasText: /updated/ });

  return {
    page,
    bar,
    foreignRequests: () => requests.filter((url) => !url.startsWith(app.origin())),
    call: (id, args) => page.evaluate(([id, args]) => executor.call(id, args), [id, args]),
    calls: () => page.evaluate(() => executor.calls().map(({ actionId }) => actionId)),
    stored: (id) => page.evaluate((id) => server.tables.orders[id - 1], id),
    orders: () => page.evaluate(() => JSON.stringify(server.tables.orders)).then(JSON.parse),
    requests: (kind) => page.evaluate((kind) => server.requests[kind] ?? 0, kind),
    shown: (id) =>
      page
        .locator("tbody tr")
        .nth(id - 1)
        .innerText(),
    switchTo: (mode) => page.getByRole("button", { name: `Server ${mode}` }).click(),
    approve: () => page.getByRole("button", { name: "Approve" }).click(),
    /** A click elsewhere ends the undo bar early, and react-admin then sends the save. */
    async skipBar() {
      await bar.waitFor();
      await page.getByRole("heading", { name: "Orders" }).first().click();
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

const SHIP = { record: "2", status: "shipped" };

test("one call answers a question about all 10,000 orders, and leaves the screen alone", async () => {
  const admin = await openAdmin();
  const pending = (await admin.orders()).filter(({ status }) => status === "pending");
  const cents = pending.reduce((sum, { total }) => sum + Math.round(total * 100), 0);
  await admin.ask("What are the orders worth, by status?");
  await admin.hears((cents / 100).toLocaleString("en", { style: "currency", currency: "USD" }));
  expect(await admin.calls()).toEqual(["read_page"]);

  const large = pending.filter(({ total }) => total > 800).sort((a, b) => b.total - a.total);
  const { data } = await admin.call("read_page", {
    type: "orders",
    where: [
      { field: "status", op: "eq", value: "pending" },
      { field: "total", op: "gt", value: 800 },
    ],
    sort: "-total",
    fields: ["total"],
    offset: 250,
    limit: 1,
  });
  expect(data).toMatchObject({
    matched: large.length,
    rows: [[`${large[250].id}`, large[250].total]],
  });
  expect(await admin.shown(1)).toContain("Ada Berg");
  expect(admin.foreignRequests()).toEqual([]);
});

test("one call changes an order that is not on the screen, and another undoes it", async () => {
  const admin = await openAdmin();
  const before = await admin.stored(9001);
  await admin.ask("Mark order 9001 as shipped");
  await admin.bar.waitFor();
  expect(await admin.stored(9001)).toEqual(before);
  await admin.hears("The server has saved order 9001 as shipped.");
  expect(await admin.stored(9001)).toEqual({ ...before, status: "shipped" });
  expect(await admin.calls()).toEqual(["update_order"]);

  await admin.ask("Undo that");
  await admin.hears("That is undone.");
  expect(await admin.stored(9001)).toEqual(before);
  await admin.ask("Undo that");
  await admin.hears("There is nothing to undo.");
  expect(await admin.requests("update")).toBe(2);
});

test("an undo keeps what someone else saved while the change waited behind its bar", async () => {
  const admin = await openAdmin();
  const before = await admin.stored(2);
  const edits = { note: "Ring twice", total: 12.5 };
  const shipped = admin.call("update_order", SHIP);
  await admin.bar.waitFor();
  await admin.page.evaluate((edits) => Object.assign(server.tables.orders[1], edits), edits);
  await admin.skipBar();

  expect(await admin.call("undo_call", { callId: (await shipped).undo })).toMatchObject({
    ok: true,
  });
  expect(await admin.stored(2)).toEqual({ ...before, ...edits });
});

test("a save that the server rejects or the person undoes is a failure, and the list goes back", async () => {
  const admin = await openAdmin();
  await admin.switchTo("rejects");
  const rejected = admin.call("update_order", SHIP);
  await expect.poll(() => admin.shown(2)).toContain("shipped");
  await admin.skipBar();
  expect((await rejected).error).toEqual({
    code: "OUTCOME_FAILED",
    message: expect.stringContaining("The server rejected the change"),
  });
  await expect.poll(() => admin.shown(2)).toContain("pending");

  await admin.switchTo("accepts");
  const undone = admin.call("update_orders", { records: ["1", "2"], status: "shipped" });
  await admin.approve();
  await admin.bar.getByRole("button", { name: "Undo" }).click();
  expect((await undone).rows).toMatchObject({
    ok: 0,
    failed: [1, 2].map(() => ({ message: expect.stringContaining("The person pressed Undo") })),
  });
  for (const id of [1, 2]) {
    await expect.poll(() => admin.shown(id)).toContain("pending");
    expect((await admin.stored(id)).status).toBe("pending");
  }
  expect(await admin.requests("update")).toBe(1);
});

test.each([
  ["accepts", true, "shipped"],
  ["rejects", false, "pending"],
])(
  "a stalled save is unknown and is not sent twice, until the server %s it",
  async (mode, ok, status) => {
    const admin = await openAdmin();
    await admin.switchTo("stalls");
    const stalled = admin.call("update_order", SHIP);
    await admin.skipBar();
    await expect.poll(() => admin.requests("update")).toBe(1);
    await admin.page.clock.fastForward(30_000);
    expect((await stalled).error.code).toBe("OUTCOME_UNKNOWN");
    expect((await admin.stored(2)).status).toBe("pending");
    expect((await admin.call("update_order", SHIP)).error.code).toBe("ACTION_UNAVAILABLE");

    await admin.switchTo(mode);
    await expect.poll(() => admin.page.evaluate(() => executor.calls()[0].late?.ok)).toBe(ok);
    expect((await admin.stored(2)).status).toBe(status);
    await expect.poll(() => admin.shown(2)).toContain(status);
    expect(await admin.requests("update")).toBe(1);
  },
);

test("500 rows take one prompt, one undo bar and a few get requests, and each fails by itself", async () => {
  const admin = await openAdmin("/#/customers");
  const before = await admin.orders();
  const chosen = before.filter(({ status }) => status === "pending").slice(0, 499);
  const records = [...chosen.map(({ id }) => `${id}`), "7"];
  const cancelled = admin.call("update_orders", { records, status: "cancelled" });
  await admin.approve();
  await admin.bar.getByText("500 elements updated").waitFor();

  expect(await cancelled).toMatchObject({
    error: { code: "ROWS_FAILED" },
    rows: {
      ok: 499,
      failed: [
        { id: "7", message: expect.stringContaining("A delivered order cannot be cancelled") },
      ],
    },
  });
  for (const order of chosen) order.status = "cancelled";
  expect(await admin.orders()).toEqual(before);
  expect(await admin.requests("getMany")).toBeLessThanOrEqual(15);
});

test("a refund runs with the code that the person types, which the model is never sent", async () => {
  const admin = await openAdmin();
  const sent: string[] = [];
  admin.page.on("request", (request) => void sent.push(request.postData() ?? ""));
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
    expect((await admin.stored(7)).status).toBe(status);
  }
  await expect.poll(() => admin.shown(7)).toContain("refunded");
  expect(sent.join()).toContain("refund_order");
  expect(sent.join()).not.toMatch(/135791|246810/);
});

test("a page is opened and its form is saved, and the receipt follows the server", async () => {
  const admin = await openAdmin();
  const before = await admin.stored(42);
  const edit = async (args) => {
    expect(await admin.call("open_page", { path: "/orders/42" })).toMatchObject({ ok: true });
    const [receipt] = await Promise.all([admin.call("edit_order", args), admin.skipBar()]);
    return receipt;
  };
  expect((await edit({ total: -1 })).error).toEqual({
    code: "OUTCOME_FAILED",
    message: expect.stringContaining("The total must be more than 0"),
  });
  expect(await admin.stored(42)).toEqual(before);

  const changes = { status: "shipped", total: 12.5, note: "Ring twice" };
  expect(await edit(changes)).toMatchObject({ ok: true, outcome: "confirmed" });
  expect(await admin.stored(42)).toEqual({ ...before, ...changes });
});

test("the person's typing in an order is neither sent nor wiped without their agreement", async () => {
  const admin = await openAdmin();
  const { page } = admin;
  const before = await admin.stored(42);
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
  await decline("update_order", { record: "42", status: "shipped" }, /may be lost/);
  await Promise.all([admin.call("open_page", { path: "/orders/42" }), admin.approve()]);
  await decline("edit_order", { total: 12.5 }, /submitted too/);
  expect([await admin.stored(42), await note.inputValue()]).toEqual([before, "Ring tw"]);

  const other = admin.call("update_order", SHIP);
  await admin.bar.waitFor();
  await note.click();
  expect([(await other).ok, await note.inputValue()]).toEqual([true, "Ring tw"]);

  const saving = admin.call("edit_order", { total: 12.5 });
  await admin.approve();
  await admin.skipBar();
  expect(await saving).toMatchObject({ ok: true });
  expect(await admin.stored(42)).toEqual({ ...before, total: 12.5, note: "Ring tw" });
});

test("the scripted model's suggestions that take two calls work", async () => {
  const admin = await openAdmin();
  const before = await admin.orders();
  await admin.ask("Ship the 20 oldest pending orders");
  await admin.page.getByRole("alertdialog").getByText("Set the status to shipped").waitFor();
  const approve = await admin.page.getByRole("button", { name: "Approve" }).boundingBox();
  await admin.approve();
  // Under a resting pointer, the bar would never close.
  const switches = await admin.page.getByRole("group", { name: "Server" }).boundingBox();
  const bar = await admin.page.locator(".MuiSnackbar-root").boundingBox();
  expect(bar.y).toBeGreaterThan(switches.y + switches.height);
  expect(bar.y + bar.height).toBeLessThan(approve.y);
  await admin.skipBar();
  await admin.hears("The server has saved 20 orders as shipped.");
  await admin.ask("Open order 99 and set its note to Ring twice");
  await admin.skipBar();
  await admin.hears("The server has saved the note.");
  await admin.ask("Undo that");
  await admin.hears("I cannot undo the latest change");

  const oldest = before.filter(({ status }) => status === "pending").slice(0, 20);
  for (const order of oldest) order.status = "shipped";
  before[98].note = "Ring twice";
  expect(await admin.orders()).toEqual(before);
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
      steps: [{ action: "unblock" }, { action: "update_order", args: ship, timeout: 5_000 }],
      result: (_, receipts) => receipts[1].outcome,
    });
  }, SHIP);
  const before = await admin.stored(2);
  const receipt = admin.call("ship");
  await admin.page.getByText("Turn saving back on").waitFor();
  expect(await admin.stored(2)).toEqual(before);
  await admin.switchTo("accepts");
  await admin.skipBar();
  expect(await receipt).toMatchObject({ ok: true, data: "confirmed" });
  expect(await admin.stored(2)).toEqual({ ...before, status: "shipped" });
});

test("a Chinese browser gets the page, the chat and the prompt in Chinese", async () => {
  const page = await app.open("/", { locale: "zh-CN" });
  await page.getByRole("columnheader", { name: "客户" }).waitFor();
  await page.getByRole("button", { name: "Surehand 开发工具" }).waitFor();
  await page.getByRole("button", { name: "助手" }).click();
  await page.getByRole("button", { name: "为订单 7 退款" }).click();
  await page.getByLabel("经理授权码").fill("246810");
  const prompt = await page.getByRole("alertdialog").innerText();
  expect(prompt.replaceAll("Gus Haas", "")).toMatch(/^[^a-z]+$/i);
  await page.getByRole("button", { name: "批准" }).click();
  await page.getByRole("log").getByText("订单 7 已退款。").waitFor();
});
