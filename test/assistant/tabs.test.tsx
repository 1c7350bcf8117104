// @vitest-environment jsdom
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { SimulatedClock } from "xstate";
import * as z from "zod";
import { createServer, KEY, openPage, rest } from "../properties/interleavings/turns/app.tsx";
import { createBrowser } from "../properties/interleavings/turns/browser.ts";

// These pages render by themselves, as they do in a browser.
beforeEach(() => vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", false));
afterEach(() => vi.unstubAllGlobals());

const pay = ["pay", { record: "i1" }];
const mail = ["mail", { record: "i1" }];
const refund = ["refund", { record: "i1" }];
const said = (id, role, text) => ({ id, role, parts: [{ type: "text", text }] });
const turnsOf = (count, text = "Hi") =>
  Array.from({ length: count }, (_, at) => [
    said(`q${at}`, "user", `${text} ${at}`),
    said(`a${at}`, "assistant", "Yes."),
  ]).flat();

/** Tabs of one browser, whose scripted model answers step by step. */
function start(options?) {
  const world = {
    browser: createBrowser(options),
    server: createServer(),
    clock: new SimulatedClock(),
  };
  const { browser, server } = world;
  async function after(work, isHeard = true) {
    void work();
    await rest(browser, isHeard);
  }
  async function open(chatOptions?) {
    const page = openPage(world, chatOptions);
    onTestFinished(() => (page.tab.isOpen() ? page.crash() : undefined));
    await rest(browser);
    const parts = () => page.chat.messages.flatMap((message) => message.parts);
    return Object.assign(page, {
      /** Sends the text, and gives the model's replies to it. */
      async say(text, ...replies) {
        await after(() => page.chat.send(text));
        await page.hear(...replies);
      },
      async hear(...replies) {
        for (const reply of replies)
          await after(() => page.reply(typeof reply === "string" ? { text: reply } : reply));
      },
      texts: () => parts().flatMap((it) => (it.type === "text" ? it.text : [])),
      receipts: () => parts().flatMap((it) => it.output ?? []),
      lates: () => [...page.chat.notes().values()].map(({ late }) => late?.ok),
    });
  }
  const seed = (value) => browser.openTab().localStorage.setItem(KEY, JSON.stringify(value));
  const answer = (isAccepted = true) => after(() => server.pending.shift()(isAccepted));
  return { ...world, after, open, seed, answer, stored: () => browser.stored(KEY) };
}

describe.each([true, false])("two tabs, with Web Locks: %s", (hasLocks) => {
  test("each keeps the other's turns, and sends them to the model", async () => {
    const { open } = start({ hasLocks });
    const [a, b] = [await open(), await open()];
    await a.say("One", "1");
    await b.say("Two", "2");
    expect(b.bodies[0].messages).toHaveLength(3);
    for (const page of [a, b, await open()]) expect(page.texts()).toEqual(["One", "1", "Two", "2"]);
  });

  test("first saves in the same instant are both kept", async () => {
    const { open, after } = start({ hasLocks });
    const [a, b] = [await open(), await open()];
    await after(() => [a.chat.send("One"), b.chat.send("Two")], false);
    await after(() => [a.reply({ text: "1" }), b.reply({ text: "2" })]);
    expect((await open()).texts().sort()).toEqual(["1", "2", "One", "Two"]);
    expect(a.texts()).toEqual(b.texts());
  });

  test("New chat clears the other tab, and stops its turn", async () => {
    const { open, after, stored, server } = start({ hasLocks });
    const [a, b] = [await open(), await open()];
    await a.say("One", "1");
    await b.say("Refund", { calls: [refund] });
    await after(a.chat.reset);
    expect([b.texts(), b.chat.busy, stored(), server.sent]).toEqual([[], false, null, []]);
    await b.say("Two", "2");
    expect(a.texts()).toEqual(["Two", "2"]);
  });

  test("Retry in the second tab repeats no write", async () => {
    const { open, after, answer, server } = start({ hasLocks });
    const [a, b] = [await open(), await open()];
    await a.say("Mail", { calls: [mail], fails: true });
    await answer();
    await after(b.chat.retry);
    await b.hear({ calls: [mail] }, "Sent.");
    expect([server.sent, a.chat.error, a.texts()]).toEqual([
      ["mail i1"],
      undefined,
      ["Mail", "Sent."],
    ]);
  });

  test("a turn that is live in the other tab is neither stopped nor retried", async () => {
    const { open, after, answer } = start({ hasLocks });
    const [a, b] = [await open(), await open()];
    await a.say("Go", { calls: [mail, refund], fails: true });
    expect(b.chat).toMatchObject({ busyElsewhere: true, error: undefined });
    expect(b.receipts()).toMatchObject([{ ran: true, error: { code: "OUTCOME_UNKNOWN" } }]);
    expect(JSON.stringify(b.chat.messages)).not.toContain("data-stopped");
    await after(b.chat.retry);
    expect(b.bodies).toEqual([]);
    await answer();
    expect(b.receipts()).toMatchObject([{ ok: true }]);
  });
});

test("the model is not given a request that another tab is carrying out", async () => {
  const { open } = start();
  const [a, b] = [await open(), await open()];
  await a.say("Pay", { calls: [pay] });
  await b.say("Hi", { calls: [pay] });
  expect(b.bodies[0].messages).toMatchObject([{ parts: [{ text: "Hi" }] }]);
  expect(b.prompt.repeats).toBeDefined();
});

test("of two retries in the same instant, one is sent", async () => {
  const { open, after } = start();
  const [a, b] = [await open(), await open()];
  await a.say("Mail", { fails: true });
  await after(() => [a.chat.retry(), b.chat.retry()], false);
  await a.hear("No.");
  expect([a.bodies.length, b.bodies.length, b.texts()]).toEqual([2, 0, ["Mail", "No."]]);
});

test("a late result reaches the other tab", async () => {
  const { open, after, answer, clock } = start();
  const [a, b] = [await open(), await open()];
  await a.say("Mail", { calls: [mail] });
  await after(() => clock.increment(31_000));
  await a.hear("It is slow.");
  await b.say("Hi", "Hello.");
  await answer(false);
  expect(b.lates()).toEqual([false]);
});

describe.each(["close", "crash"])("after a %s", (how) => {
  test("a started write is unknown, an unapproved one has not run, and the turn is stopped", async () => {
    const { open, after } = start();
    const [a, b] = [await open(), await open()];
    await a.say("Go", { calls: [pay, refund] });
    await after(a[how]);
    for (const page of [b, await open()]) {
      expect(page.receipts()).toMatchObject([
        { ok: false, ran: true, error: { code: "OUTCOME_UNKNOWN" }, action: { record: "i1" } },
        { ok: false, ran: false },
      ]);
      expect(page.chat.messages[0].parts.at(-1).type).toBe("data-stopped");
      expect(page.chat.busyElsewhere).toBe(false);
    }
  });

  test("Retry does not pay again, and a further try asks the person", async () => {
    const { open, after, server } = start();
    const a = await open();
    await a.say("Pay", { calls: [pay], fails: true });
    await after(a[how]);
    const b = await open();
    expect(b.chat.error).toBeDefined();
    await after(b.chat.retry);
    await b.hear({ calls: [pay] }, { calls: [pay] });
    expect(b.prompt.repeats).toBe([...b.chat.notes().values()][0].callId);
    expect(server.sent).toEqual(["pay i1"]);
  });

  test("the write is checked again until it arrives, and the model is told", async () => {
    const { open, after, answer, clock } = start();
    const a = await open();
    await a.say("Pay", { calls: [pay] });
    await after(a[how]);
    const b = await open();
    expect(b.lates()).toEqual([undefined]);
    await answer();
    await after(() => clock.increment(1_000));
    expect([b.lates(), (await open()).lates()]).toEqual([[true], [true]]);
    await b.say("Well?");
    expect(b.bodies[0].page.late).toMatchObject([{ action: "pay", record: "i1", ok: true }]);
  });
});

describe("after a crash, a write that may repeat an unknown one asks the person", () => {
  function declare({ executor }, server, forRecords = "invoice") {
    const params = z.object({ amount: z.number(), fee: z.number().default(0) });
    const run = ({ record }) => server.send(`charge ${record}`);
    const row = { desc: "Charge.", forRecords, confirm: false, params, run };
    executor.register({ ...row, id: "charge" });
    executor.register({ ...row, id: "charge_many", many: true });
  }
  const one = (args) => ["charge", { record: "7", amount: 5, ...args }];
  const many = (args) => ["charge_many", { amount: 5, ...args }];

  test.each([
    ["with its id as a number", one(), one({ record: 7 }), true],
    ["with a default spelt out", one(), one({ fee: 0 }), true],
    ["for one of its rows", many({ records: ["7", "8"] }), many({ records: ["7"] }), true],
    ["for a row in `each`", many({ records: ["7"] }), many({ each: [{ record: "7" }] }), true],
    ["but not for another row", many({ records: ["7"] }), many({ records: ["8"] }), false],
    ["nor for another amount", one(), one({ amount: 6 }), false],
  ])("%s", async (_, first, second, isAsked) => {
    const { open, after, server } = start();
    const a = await open();
    declare(a, server);
    await a.say("Charge", { calls: [first] });
    await after(a.crash);
    const sent = server.sent.length;
    const b = await open();
    declare(b, server);
    await b.say("Go on", { calls: [second] });
    expect([sent > 0, b.prompt?.repeats !== undefined]).toEqual([true, isAsked]);
    expect(server.sent.length - sent).toBe(isAsked ? 0 : 1);
  });

  test("also if that was a flow's step, which had timed out", async () => {
    const { open, after, server, clock } = start();
    const flow = { id: "remind", desc: "Remind.", steps: [{ action: "mail", args: mail[1] }] };
    const a = await open();
    a.executor.register(flow);
    await a.say("Remind", { calls: [["remind", {}]] });
    await after(() => clock.increment(31_000));
    await a.hear("It is slow.");
    await after(a.crash);
    const b = await open();
    b.executor.register(flow);
    await b.say("Again", { calls: [["remind", {}]] });
    expect([server.sent, b.prompt?.repeats !== undefined]).toEqual([["mail i1"], true]);
  });

  const remind = ["remind", {}];
  test.each([
    ["a step of a flow that was cut short", remind, mail, mail[1]],
    ["such a step whose arguments are computed", remind, mail, () => mail[1]],
    ["a flow that has it as a step", mail, remind, mail[1]],
  ])("also as %s", async (_, first, second, args) => {
    const { open, after, server } = start();
    const flow = { id: "remind", desc: "Remind.", steps: [{ action: "mail", args }] };
    const a = await open();
    a.executor.register(flow);
    await a.say("Remind", { calls: [first] });
    await after(a.crash);
    const b = await open();
    b.executor.register(flow);
    await b.say("Again", { calls: [second] });
    expect([server.sent, b.prompt?.repeats !== undefined]).toEqual([["mail i1"], true]);
  });

  const flow = (input) => ["settle", input];
  const where = (number) =>
    many({ where: [{ field: "number", op: "eq", value: number }], count: 1 });
  const computed = { action: "charge", args: ({ id }) => one({ record: id })[1] };
  const skippable = { action: "charge", args: one()[1], when: ({ id }) => id === "7" };
  test.each([
    ["a flow has computed another row", computed, flow({ id: "7" }), flow({ id: "8" }), one()],
    ["a flow has skipped that step", skippable, one(), flow({ id: "8" }), one()],
    ["a filter has matched other rows", computed, where(7), where(8), many({ records: ["7"] })],
  ])("also after %s with success", async (_, step, first, second, third) => {
    const { open, after, server } = start();
    async function openWithFlow() {
      const page = await open();
      const bills = [7, 8].map((number) => ({ id: `${number}`, number }));
      page.executor.exposeRecords(() => bills, {
        type: "bill",
        fields: ({ number }) => ({ number }),
      });
      declare(page, server, "bill");
      const params = z.object({ id: z.string() });
      page.executor.register({ id: "settle", desc: "Settle.", params, steps: [step] });
      return page;
    }
    const a = await openWithFlow();
    await a.say("Charge 7", { calls: [first] });
    await after(() => a.prompt?.approve());
    await after(a.crash);
    const b = await openWithFlow();
    await b.say("Charge 8", { calls: [second] });
    await after(b.prompt.approve);
    await after(() => server.pending[1]?.(true));
    expect(b.receipts().at(-1).ok).toBe(true);
    await b.hear({ calls: [third] });
    await after(b.chat.stop);
    const c = await openWithFlow();
    await c.say("Charge 7", { calls: [third] });
    expect(server.sent.filter((it) => it === "charge 7")).toHaveLength(1);
    expect(c.prompt.repeats).toBeDefined();
  });

  test("but no longer once a second try has succeeded", async () => {
    const { open, after, server } = start();
    const a = await open();
    await a.say("Mail", { calls: [mail] });
    await after(a.crash);
    const b = await open();
    await b.say("Again", { calls: [mail] });
    await after(b.prompt.approve);
    await after(() => server.pending.pop()(true));
    await b.hear({ calls: [mail] });
    expect(server.sent).toHaveLength(3);
  });

  test("also once a second try has been refused", async () => {
    const { open, after, server } = start();
    const a = await open();
    await a.say("Mail", { calls: [mail] });
    await after(a.crash);
    const b = await open();
    await b.say("Again", { calls: [mail] });
    await after(b.prompt.approve);
    await after(() => server.pending.pop()(false));
    await b.hear({ calls: [mail] });
    expect(server.sent).toEqual(["mail i1", "mail i1"]);
  });
});

test("Retry does not repeat a write whose id the model now gives as a number", async () => {
  const { open, after, answer, server } = start();
  const a = await open();
  await a.say("Pay", { calls: [["pay", { record: "7" }]], fails: true });
  await answer();
  await after(a.chat.retry);
  await a.hear({ calls: [["pay", { record: 7 }]] });
  expect([server.sent, a.receipts()[1]?.repeated]).toEqual([["pay 7"], expect.any(String)]);
});

describe("checking again", () => {
  test("does not credit a lost call with what a second try has done", async () => {
    const { open, after, server, clock } = start();
    const a = await open();
    await a.say("Pay", { calls: [pay] });
    await after(a.crash);
    const b = await open();
    await b.say("Again", { calls: [pay] });
    await after(b.prompt.approve);
    await after(() => server.pending.pop()(true));
    await b.hear("Paid.");
    await after(() => clock.increment(5_000));
    expect([b.lates(), (await open()).lates()]).toEqual(Array(2).fill([undefined, undefined]));
  });

  const hang = () => new Promise(() => {});
  const isOpen = ({ args, record }) => record(args.record)?.status === args.status;
  const params = z.object({ status: z.string() });
  test.each([
    ["`sets` on the server", true, { sets: ({ status }) => ({ status }) }, [{ status: "won" }]],
    [
      "`sets` that did not arrive",
      undefined,
      { sets: ({ status }) => ({ status }) },
      [{ status: "new" }],
    ],
    [
      "`sets` that held before",
      undefined,
      { sets: () => ({ status: "new" }) },
      [{ status: "new" }],
    ],
    ["`deletes` on the server", true, { deletes: true }, []],
    ["a check of the row", true, { expect: { desc: "Won", check: isOpen } }, [{ status: "won" }]],
    [
      "`sets` on the page",
      true,
      { isOnPage: true, sets: ({ status }) => ({ status }) },
      [{ status: "won" }],
    ],
    ["`deletes` on a page that may be loading", undefined, { isOnPage: true, deletes: true }, []],
    ["a check that reads no row", undefined, { isBlind: true }, []],
  ])(
    "%s gives %s",
    async (_, late, { isOnPage, isBlind, ...declared }: Record<string, unknown>, then) => {
      const { open, after } = start();
      function declare({ executor }, rows) {
        const items = rows.map((row) => ({ id: "d1", ...row }));
        const shape = { type: "deal", fields: ({ status }) => ({ status }) };
        if (isOnPage) executor.exposeRecords(() => items, shape);
        else executor.exposeResource({ ...shape, get: async () => items });
        const blind = isBlind && { expect: { desc: "None", check: () => items.length === 0 } };
        const action = { id: "move", desc: "Move.", forRecords: "deal", confirm: false, params };
        executor.register({ ...action, run: hang, ...declared, ...(blind as object) });
      }
      const a = await open();
      declare(a, [{ status: "new" }]);
      await a.say("Move", { calls: [["move", { record: "d1", status: "won" }]] });
      await after(a.crash);
      const b = await open();
      await after(() => declare(b, then));
      expect([b.receipts()[0].ran, b.lates()]).toEqual([true, [late]]);
    },
  );
});

test("removing the key in the middle of a turn stands, and no further write runs", async () => {
  const { open, after, stored, server } = start();
  const a = await open();
  await a.say("One", "1");
  await a.say("Refund", { calls: [refund] });
  a.tab.localStorage.removeItem(KEY);
  await after(a.prompt.approve);
  await after(() => a.tab.dispatch("pagehide"));
  expect([stored(), server.sent, a.texts()]).toEqual([null, [], []]);
});

test("a tab that slept through a turn and `localStorage.clear()` keeps nothing", async () => {
  const { open, after, stored } = start();
  const [a, b] = [await open(), await open()];
  await after(() => a.chat.send("Private"), false);
  const newValue = stored();
  const storageArea = b.tab.localStorage;
  // The storage is empty by the time that it hears of either.
  b.tab.inbox.length = 0;
  await after(() => b.tab.dispatch("storage", { key: KEY, storageArea, oldValue: null, newValue }));
  await after(() =>
    b.tab.dispatch("storage", { key: null, storageArea, oldValue: null, newValue: null }),
  );
  expect(b.texts()).toEqual([]);
});

test("another key's calls are not taken for this page's, although the model gave them the same ids", async () => {
  const { open, after, answer } = start();
  const earlier = await open({ storageKey: "other" });
  await earlier.say("Mail", { calls: [mail] });
  await answer();
  await earlier.hear("Sent.");
  const a = await open();
  await a.say("Pay", { calls: [pay] });
  await answer();
  await a.hear("Paid.");
  const calls = () =>
    [...a.chat.notes().values()].map(({ action, toolCallId }) => [
      action,
      a.chat.callOf(toolCallId, a.executor.calls())?.actionId,
    ]);
  await after(() => a.render({ storageKey: "other" }));
  expect(calls()).toEqual([["mail", undefined]]);
  await after(() => a.render({ storageKey: KEY }));
  expect(calls()).toEqual([["pay", "pay"]]);
});

test("a tab that notices a removal late keeps the turn that another has begun since", async () => {
  const { open, after } = start();
  const [a, b] = [await open(), await open()];
  await a.say("Old", "1");
  await after(() => b.tab.localStorage.removeItem(KEY));
  await after(() => a.chat.send("One"), false);
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 50);
  await b.say("Two");
  expect((await open()).texts()).toEqual(["One", "Two"]);
});

describe("secrets", () => {
  const unlock = ["unlock", { pin: "zq7x" }];
  const declare = ({ executor }) =>
    executor.register({
      id: "unlock",
      desc: "Unlock.",
      params: z.object({ pin: z.string() }),
      sensitive: ["pin"],
      run() {},
    });

  test("a crash before the call that names one leaves the write, and not the words", async () => {
    const { open, after, stored } = start();
    const a = await open();
    declare(a);
    await a.say("Mail, then unlock with zq7x", { calls: [mail], text: "Then zq7x." });
    await after(a.crash);
    expect(stored()).not.toContain("zq7x");
    expect((await open()).receipts()).toMatchObject([{ ran: true }]);
  });

  test("a request that got no reply is saved once the model has read it", async () => {
    const { open, stored } = start();
    const a = await open();
    declare(a);
    await a.say("Unlock with zq7x", { fails: true });
    expect(stored()).not.toContain("Unlock");
    await a.say("Try again", { calls: [unlock] }, "Done.");
    expect(stored()).not.toContain("zq7x");
    expect((await open()).texts()).toEqual([
      expect.stringMatching(/^Unlock with/),
      "Try again",
      "Done.",
    ]);
  });

  test("one from an earlier turn is masked in every tab's saves", async () => {
    const { open, stored } = start();
    const [a, b] = [await open(), await open()];
    declare(b);
    await a.say("My PIN is zq7x", "Noted.");
    await b.say("Unlock", { calls: [unlock] }, "Done.");
    await a.say("Thanks", "Welcome.");
    expect(stored()).not.toContain("zq7x");
  });

  test.each([
    ["is full", (browser) => void (browser.quota = 0)],
    ["refuses every write", (_, { tab }) => void (tab.localStorage.setItem = () => JSON.parse(""))],
  ])("one from an earlier turn goes when the storage %s", async (_, fill) => {
    const { open, stored, browser } = start();
    const a = await open();
    declare(a);
    await a.say("My PIN is zq7x", "Noted.");
    expect(stored()).toContain("zq7x");
    fill(browser, a);
    await a.say("Unlock", { calls: [unlock] }, "Done.");
    expect([stored() ?? "", a.texts().at(-1)]).toEqual([
      expect.not.stringContaining("zq7x"),
      "Done.",
    ]);
  });
});

describe("a full storage", () => {
  test("gives up the oldest turns, and says so", async () => {
    const { open, seed, browser } = start();
    seed({ version: 1, messages: turnsOf(20, "Hi".repeat(200)) });
    const a = await open();
    browser.quota = 0;
    await a.say("Last", "Yes.");
    const b = await open();
    expect([a.chat.storageFault, b.texts().at(-2)]).toEqual([undefined, "Last"]);
    expect([a.chat.letGo, b.chat.letGo]).toEqual(Array(2).fill(21 - b.texts().length / 2));
    expect(b.chat.letGo).toBeLessThan(10);
  });

  test("that has no room for the turn keeps no outdated copy of it to retry", async () => {
    const { open, after, browser, server } = start();
    const a = await open();
    await a.say("Mail", { fails: true });
    browser.quota = 0;
    await after(a.chat.retry);
    await a.hear({ calls: [mail] });
    expect([server.sent, a.chat.storageFault]).toEqual([["mail i1"], "unwritable"]);
    await after(a.crash);
    expect((await open()).chat).toMatchObject({ messages: [], error: undefined });
  });

  test("that cannot even drop that copy keeps the write from running", async () => {
    const { open, server } = start();
    const a = await open();
    await a.say("Mail");
    a.tab.localStorage.setItem = () => JSON.parse("");
    await a.hear({ calls: [mail] });
    expect(a.receipts()).toMatchObject([{ ran: false }]);
    expect([server.sent, a.chat.storageFault, a.chat.busy]).toEqual([[], "unwritable", false]);
  });
});

describe("a long conversation", () => {
  test("of version 1 opens whole, and is cut only when it goes on", async () => {
    const { open, seed, stored } = start();
    seed({ version: 1, messages: turnsOf(1_000) });
    const before = stored();
    const [a, b] = [await open(), await open()];
    expect([a.chat.messages.length, a.chat.letGo, stored()]).toEqual([2_000, 0, before]);

    await a.say("More", "Yes.");
    expect(a.bodies[0].messages[0].parts).toMatchObject([
      { text: "Hi 830" },
      { type: "data-shortened" },
    ]);
    await b.say("Again", "Yes.");
    for (const { chat } of [a, b, await open()])
      expect([chat.letGo, chat.messages.length]).toEqual([830, 344]);
  });

  test("is also bounded by its size", async () => {
    const { open, seed, stored } = start();
    seed({ version: 1, messages: turnsOf(12, "x".repeat(100_000)) });
    const a = await open();
    await a.say("More", "Yes.");
    expect([a.chat.letGo, stored().length < 1_000_000]).toEqual([4, true]);
  });

  test("with no key sends only its latest turns, and keeps the rest for the app", async () => {
    const a = await start().open({ storageKey: undefined, messages: turnsOf(300) });
    await a.say("More", "Yes.");
    expect([a.chat.letGo, a.bodies[0].messages.length, a.chat.messages.length]).toEqual([
      130, 341, 602,
    ]);
  });
});

describe("a call whose turn has gone", () => {
  async function outlive(remove, turns) {
    const { open, after } = start();
    const page = await open({ storageKey: undefined });
    // The scripted model numbers its calls, and the later ones must not get this one's id.
    const look = ["read_page", {}];
    await page.say("First", { calls: [...Array(turns).fill(look), ["pay", {}]] }, "No.");
    const first = page.chat.messages;
    await remove(page);
    for (let turn = 0; turn < turns; turn++) await page.say("Look", { calls: [look] }, "Yes.");
    const isNoted = () => [...page.chat.notes().values()].some(({ action }) => action === "pay");
    return { page, isNoted, bringBack: () => after(() => page.render({ messages: first })) };
  }

  test.each([
    [1, true],
    [21, false],
  ])("after New chat and %i more turns is remembered: %s", async (turns, isKept) => {
    const { page, isNoted, bringBack } = await outlive((it) => it.chat.reset(), turns);
    await bringBack();
    expect([page.texts()[0], isNoted()]).toEqual(["First", isKept]);
  });

  test("leaves its note in a turn that was let go, which the app may still save", async () => {
    const { page } = await outlive((it) => it.say("x".repeat(1_100_000), "Long."), 21);
    expect(page.chat.messages[1].parts).toContainEqual({
      type: "data-call",
      data: expect.objectContaining({ action: "pay" }),
    });
  });
});

test("a call with the id of one that is no longer sent gets its own result", async () => {
  const { open, answer } = start();
  const [request, ...rest] = turnsOf(300);
  const output = { ok: true, action: { id: "pay" } };
  const old = { type: "dynamic-tool", toolName: "pay", toolCallId: "call_1", input: {}, output };
  const reply = { id: "r", role: "assistant", parts: [{ ...old, state: "output-available" }] };
  const a = await open({ storageKey: undefined, messages: [request, reply, ...rest] });
  await a.say("Mail", { calls: [mail] });
  await answer();
  expect(a.receipts().map(({ action }) => action.id)).toEqual(["pay", "mail"]);
});

test("a double click sends its message once", async () => {
  const { open, after } = start();
  const a = await open();
  await after(() => [a.chat.send("Mail"), a.chat.send("Mail")]);
  await a.hear("No.");
  expect([a.bodies.length, a.texts()]).toEqual([1, ["Mail", "No."]]);
});

test("Retry does not run a call that the app's own messages left without a result", async () => {
  const { open, after, server } = start();
  const part = {
    type: "dynamic-tool",
    toolName: "mail",
    toolCallId: "m",
    state: "input-available",
  };
  const reply = { id: "b", role: "assistant", parts: [{ ...part, input: mail[1] }] };
  const a = await open({ storageKey: undefined, messages: [said("a", "user", "Mail"), reply] });
  await after(a.chat.retry);
  await a.hear({ calls: [mail] });
  expect([server.sent, a.receipts()]).toMatchObject([
    [],
    [{ ran: true, repeated: expect.any(String) }],
  ]);
});
