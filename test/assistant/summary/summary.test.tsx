// @vitest-environment jsdom
import { act, fireEvent, screen } from "@testing-library/react";
import { StrictMode } from "react";
import { assistantLabels } from "surehand/assistant";
import { useFormTool } from "surehand/react";
import { afterEach, describe, expect, test } from "vitest";
import * as z from "zod";
import { click, endsWith, log, say, startChat, until } from "../chatting.tsx";
import { call, ids, set, setMany, Shop } from "./shop.tsx";
import { boxes, Chat, reload, rows, shown, startTurn, turn } from "./turns.tsx";

const { en } = assistantLabels;
const NOTHING = { says: ["Nothing has changed."] };
const UNCONFIRMED = ["No change has been confirmed."];
const MAY = "It may have taken effect, or may yet. Check before you ask again.";
const shipped = (names) => `${names} | status: paid → shipped`;
const asked = { declared: { set_status: { confirm: "always" } } };

/** Refuses the given records, or addresses, the given number of times. */
function refusing(names, times = Infinity) {
  let left = times;
  return {
    before({ record, to }) {
      if (names.includes(record ?? to) && left-- > 0) throw new Error("The order is locked");
    },
  };
}

/** A server that answers when the test says so. */
function slow(names) {
  const server = {};
  const before = ({ record }) =>
    names.includes(record) &&
    !server[record] &&
    new Promise((resolve, reject) => (server[record] = { resolve, reject }));
  return [server, { before }];
}

async function timeOut(chat, server, record) {
  await until(() => expect(server[record]).toBeDefined());
  await act(async () => chat.clock.increment(30_000));
}

afterEach(() => localStorage.clear());

describe("the net change", () => {
  test.each([
    ["a → b → a is none", [set("o1", "shipped"), set("o1", "paid")], NOTHING],
    [
      "a → b → c is one",
      [set("o1", "packed"), set("o1", "shipped")],
      { Changed: [shipped("Order 1")] },
    ],
    [
      "a record that is created, edited and deleted is none",
      [call("create", { id: "o9" }), set("o9", "paid"), call("remove", { record: "o9" })],
      NOTHING,
    ],
    [
      "an edit is part of a creation, and of a deletion",
      [
        call("create", { id: "o9" }),
        set("o9", "paid"),
        set("o1", "x"),
        call("remove", { record: "o1" }),
      ],
      { Changed: ["Order 9 · added", "Order 1 · removed"] },
    ],
    [
      "state adds up too, and a call that changes nothing on the page is named",
      [
        call("filter", { to: "open" }),
        call("filter", { to: "late" }),
        call("mail", { to: "a@b.co" }),
      ],
      { Changed: ["filter: all → late", "Send a mail | Done"] },
    ],
    ["a value that was there already is none", [set("o1", "paid"), set("o2", "paid")], NOTHING],
    [
      "a flow counts with what its steps changed",
      [call("ship_both"), set("o2", "paid")],
      { Changed: [shipped("Order 1")] },
    ],
  ])("%s, also after a reload", async (_, steps, expected) => {
    await turn([steps]);
    expect(shown()).toEqual(expected);
    await reload();
    expect(shown()).toEqual(expected);
  });

  test("rows that the receipts leave out cancel each other too", async () => {
    const chat = await turn([[setMany(ids(30), "shipped"), setMany(ids(26), "paid")]], {
      count: 30,
    });
    expect(chat.results()[0][1].changed.records.omitted.updated).toBe(25);
    const expected = { Changed: [shipped("Order 27, Order 28, Order 29 and 1 more")] };
    expect(shown()).toEqual(expected);
  });

  test("an undo out of order leaves the value that the app has", async () => {
    const chat = await turn([["a", "b", "c", "b"].map((status) => set("o1", status))]);
    await act(() => chat.executor.undo(chat.executor.calls()[1].callId));
    expect(chat.app.orders[0].status).toBe("a");
    expect(shown().Changed).toEqual(["Order 1 | status: paid → a"]);
  });

  test("the person sees what the policy keeps from the model, also after a reload", async () => {
    const policy = ({ action }) => (action.kind === "read" ? { deny: "Private" } : "allow");
    const steps = [[set("o1", "shipped"), set("o2", "shipped")]];
    const chat = await turn(steps, refusing(["o2"]), { policy });
    expect(JSON.stringify(chat.provider.requests.at(-1).messages)).not.toMatch(/locked|Order 1/);
    await reload();
    expect(shown()).toEqual({
      Changed: [shipped("Order 1")],
      "Not done": ["Set the status · Order 2 | Failed: The order is locked"],
    });
  });

  test("a call that the model has undone drops out, and in a later turn that undo is a change", async () => {
    let undos = [];
    const app = {};
    const undo = (index) => ({ calls: [call("undo_call", { callId: undos[index] })] });
    const replies = [
      () => ({ calls: ["o1", "o2", "o3"].map((id) => set(id, "shipped")) }),
      () => undo(0),
      () => "First.",
      () => ({ calls: [...undo(1).calls, call("filter", { to: "open" })] }),
      () => "Second.",
    ];
    const chat = await startChat(
      StrictMode,
      () => {
        undos = chat.executor.calls().map(({ callId }) => callId);
        return replies.shift()();
      },
      { beside: <Shop app={app} /> },
    );
    say("Go");
    await endsWith("First.");
    expect(shown()).toEqual({ Changed: [shipped("Order 2, Order 3")], says: ["1 action undone"] });
    say("And the second");
    await endsWith("Second.");
    expect(boxes().map((box) => shown(box))).toEqual([
      { Changed: [shipped("Order 3")], says: ["2 actions undone"] },
      { Changed: ["Order 2 | status: shipped → paid", "filter: all → open"] },
    ]);
  });
});

describe("what failed", () => {
  const locked = (title) => `${title} | Failed: The order is locked`;

  test("a failure shows the app's reason in its row and under the model's claim", async () => {
    await turn([set("o1", "shipped"), set("o1", "shipped")], refusing(["o1"]));
    const expected = { "Not done": [locked("Set the status · Order 1")], says: UNCONFIRMED };
    expect(shown()).toEqual(expected);
    await reload();
    expect(shown()).toEqual(expected);
    expect(rows()[0]).toContain("This did not work: The order is locked.");
    expect(log().getByText("All done.").compareDocumentPosition(boxes()[0])).toBe(
      Node.DOCUMENT_POSITION_FOLLOWING,
    );
  });

  test.each([
    ["the same call", [set("o1", "shipped"), set("o1", "shipped")], undefined],
    [
      "another action that sets the same",
      [set("o1", "shipped"), setMany(["o1"], "shipped")],
      undefined,
    ],
    ["a second try of a row", [setMany(ids(2), "shipped"), setMany(["o1"], "shipped")], undefined],
    ["corrected arguments", [call("mail", { to: "a" }), call("mail", { to: "a@b.co" })], undefined],
    [
      "another record",
      [set("o1", "shipped"), set("o2", "shipped")],
      [locked("Set the status · Order 1")],
    ],
    [
      "other content",
      [call("mail", { to: "x@b.co" }), call("mail", { to: "a@b.co" })],
      [locked("Send a mail")],
    ],
    [
      "an earlier success",
      [call("mail", { to: "a@b.co" }), call("mail", { to: "a" })],
      ["Send a mail | Not run: Invalid arguments"],
    ],
  ])("whether a failure is made good by %s", async (_, steps, left) => {
    await turn(steps, refusing(["o1", "x@b.co"], 1));
    expect(shown()["Not done"]).toEqual(left);
    expect(shown().Changed).toHaveLength(1);
  });

  test.each([
    ["takes the place of the first", (status) => status, undefined],
    ["is added to the record", (status) => `paid, ${status}`, [locked("Set the status · Order 1")]],
  ])("whether a failure is made good by another value that %s", async (_, valueOf, left) => {
    const app = {};
    const tag = {
      sets: ({ status }) => ({ status: valueOf(status) }),
      run({ record, status }) {
        if (status === "urgent") throw new Error("The order is locked");
        app.put(record, { status: valueOf(status) });
      },
    };
    await turn([set("o1", "urgent"), set("o1", "vip")], { app, declared: { set_status: tag } });
    expect(shown()["Not done"]).toEqual(left);
  });

  test("a call of many rows lists those that succeeded and those that failed", async () => {
    await turn([setMany(ids(3), "shipped")], refusing(["o2"]));
    expect(shown()).toEqual({
      Changed: [shipped("Order 1, Order 3")],
      "Not done": [locked("Set statuses · Order 2")],
    });
  });

  test("a flow that fails keeps the change of its first step, and gives its second step's reason", async () => {
    await turn([call("ship_both")], refusing(["o2"]));
    expect(shown()).toEqual({
      Changed: [shipped("Order 1")],
      "Not done": [locked("Ship two orders")],
    });
    expect(rows()[0]).toContain("The order is locked.");
  });

  test("a declined call, and one that Stop kept from running, are not called failures", async () => {
    await startTurn([[set("o1", "shipped"), set("o2", "shipped")]], asked);
    await until(() => click("Decline"));
    await until(() => expect(screen.getByRole("alertdialog").textContent).toContain("Order 2"));
    click("Stop");
    await until(() =>
      expect(shown()).toEqual({
        "Not done": [
          "Set the status · Order 1 | You declined",
          "Set the status · Order 2 | Not run",
        ],
        ...NOTHING,
      }),
    );
  });

  test("a form's row shows what the app's handler threw, and never a driver's error", async () => {
    function Signup() {
      const ref = useFormTool({ id: "sign_up", desc: "Sign up." });
      const submit = async (event) => {
        event.preventDefault();
        throw new Error("That name is taken");
      };
      return (
        <form ref={ref} onSubmit={submit}>
          <input name="name" aria-label="Name" />
          <input name="plan" aria-label="Plan" value="free" onChange={() => {}} />
          <button>Save</button>
        </form>
      );
    }
    const steps = [call("sign_up", { plan: "pro" }), call("sign_up", { name: "Ada" })];
    // The app's own error reporting hears of it too, as it would with no agent.
    const reported = new Promise((resolve) => process.once("unhandledRejection", resolve));
    await turn(steps, {}, { beside: <Signup /> });
    expect(await reported).toEqual(new Error("That name is taken"));
    expect(shown()["Not done"]).toEqual([
      "Sign up | Failed",
      "Sign up | Failed: That name is taken",
    ]);
    expect(rows()[0]).toContain(en.failedUnchanged);
  });

  test("a turn whose reply fails is summed up, and Retry shows and counts no call twice", async () => {
    const create = call("create", { id: "o9" });
    await startTurn([[create, set("o1", "shipped")], { status: 400 }, create]);
    await until(() => screen.getByRole("button", { name: "Retry" }));
    const expected = { Changed: ["Order 9 · added", shipped("Order 1")] };
    expect(shown()).toEqual(expected);
    click("Retry");
    await endsWith("All done.");
    expect([boxes().length, shown(), rows().length]).toEqual([1, expected, 2]);
  });
});

describe("what is unknown", () => {
  test.each([
    ["success", ({ resolve }) => resolve(), { Changed: [shipped("Order 2, Order 1")] }],
    [
      "refusal",
      ({ reject }) => reject(new Error("Out of stock")),
      {
        Changed: [shipped("Order 2")],
        "Not done": ["Set the status · Order 1 | Rejected: Out of stock"],
      },
    ],
  ])("a late %s updates an earlier turn, and what is stored", async (_, answer, expected) => {
    const [server, shop] = slow(["o1"]);
    const steps = [[set("o2", "shipped"), set("o1", "shipped")]];
    const chat = await startTurn(steps, shop, { later: ["Hello."] });
    await timeOut(chat, server, "o1");
    await endsWith("All done.");
    expect(shown()).toEqual({
      Changed: [shipped("Order 2")],
      "Not known yet": [`Set the status · Order 1 | ${MAY}`],
    });
    say("Hi");
    await endsWith("Hello.");
    await act(async () => answer(server.o1));
    await until(() => expect(shown()).toEqual(expected));
    await reload();
    expect(shown()).toEqual(expected);
  });

  test("a flow whose step gets no answer is unknown, and no failure", async () => {
    const [server, shop] = slow(["o2"]);
    const chat = await startTurn([call("ship_both")], shop);
    await timeOut(chat, server, "o2");
    await endsWith("All done.");
    expect(shown()).toEqual({
      Changed: [shipped("Order 1")],
      "Not known yet": [`Ship two orders | ${MAY}`],
    });
    expect(rows()[0]).toContain(en.errors.OUTCOME_UNKNOWN);
    await act(async () => server.o2.resolve());
    await until(() => expect(shown()).toEqual({ Changed: [shipped("Order 1, Order 2")] }));
  });

  test("a change that the page takes back leaves the net change, and its row shows what was tried", async () => {
    const chat = await turn([set("o1", "shipped")]);
    await act(async () => chat.app.put("o1", { status: "paid" }));
    await until(async () => {
      await act(async () => chat.clock.increment(250));
      expect(boxes()).toHaveLength(1);
    });
    expect(shown()).toEqual({
      "Not done": ["Set the status · Order 1 | The app took it back"],
      ...NOTHING,
    });
    expect(rows()[0]).toContain("Tried · status: paid → shipped");
  });
});

describe("the person's edit", () => {
  async function approve(status) {
    const field = await until(() => screen.getByRole("textbox", { name: /status/ }));
    fireEvent.change(field, { target: { value: status } });
    click("Approve");
    await until(() => expect(field.isConnected).toBe(false));
  }

  test("it shows in the row and under the reply, and the model is told", async () => {
    const chat = await startTurn([set("o1", "shipped")], asked);
    await approve("cancelled");
    await endsWith("All done.");
    expect(chat.results()[0][1].args.status).toBe("cancelled");
    expect(chat.provider.requests[0].messages[0].content).toContain("the person edited");
    await reload();
    expect(rows()[0]).toContain("Edited by you · status: shipped → cancelled");
    expect(shown()).toEqual({
      Changed: ["Order 1 | status: paid → cancelled"],
      "Edited by you": ["Set the status · Order 1 | status: shipped → cancelled"],
    });
  });

  test("what the person is asked to supply is no edit", async () => {
    const params = z.object({ status: z.string().toUpperCase(), pin: z.string() });
    const chat = await startTurn([set("o1", "shipped")], {
      declared: { set_status: { params, ask: ["pin"] } },
    });
    chat.executor.onConfirm((request) => request.approve({ args: { pin: "73915" } }));
    await endsWith("All done.");
    expect([boxes(), rows()]).toEqual([
      [],
      [expect.stringMatching(/updatedstatus: paid → SHIPPED/)],
    ]);
  });

  test("that of a flow's step does too", async () => {
    const chat = await startTurn([call("ship_both")], asked);
    await approve("cancelled");
    await approve("shipped");
    await endsWith("All done.");
    expect(chat.results()[0][1].steps.map(({ args }) => args?.status)).toEqual([
      "cancelled",
      undefined,
    ]);
    expect(shown()["Edited by you"]).toEqual(["Ship two orders | status: shipped → cancelled"]);
  });
});

test("one successful call gets no summary, and all the reads take one line", async () => {
  await turn([
    [call("read_page"), call("count")],
    set("o1", "shipped"),
    call("read_page", { limit: "x" }),
  ]);
  expect(boxes()).toEqual([]);
  const lines = [...document.querySelectorAll(".sh-message > :is(.sh-reads, .sh-call)")];
  expect(lines.map((it) => it.firstChild.textContent)).toEqual([
    "Looked things up 3 times · 1 did not work",
    "Set the status",
  ]);
});

test("summaryOf gives a panel of your own the same, and renders it again after an undo", async () => {
  const own = {};
  const calls = [call("read_page"), set("o1", "shipped"), set("o2", "shipped")];
  const beside = <Shop app={{}} {...refusing(["o2"])} />;
  const chat = await startChat(StrictMode, [{ calls }, "Done."], { Chat, own, beside });
  await act(() => own.send("Go"));
  await until(() => expect(own.busy).toBe(false));
  const [request, reply] = own.messages.map(({ id }) => id);
  const summary = own.summaryOf(reply);
  expect(summary).toMatchObject({
    changes: [
      { kind: "updated", type: "order", id: "o1", values: { status: ["paid", "shipped"] } },
    ],
    failed: [{ record: "o2", status: "failed", reason: "The order is locked" }],
    counts: { reads: 1, writes: 2, undone: 0 },
  });
  expect(own.summaryOf(request)).toBe(summary);
  expect(own.summaryOf("other")).toBeUndefined();
  const { summaryOf } = own;
  await act(() => chat.executor.undo(summary.standing[0].undo));
  expect(own.summaryOf).not.toBe(summaryOf);
  expect(own.summaryOf(reply).changes).toEqual([]);
});

test("a conversation of version 1 is summed up from its receipts, and says what they left out", async () => {
  const part = (toolCallId, input, output) => ({
    type: "dynamic-tool",
    toolName: "ship",
    toolCallId,
    input,
    ...(output
      ? {
          state: "output-available",
          output: { action: { id: "ship", record: input.record }, ...output },
        }
      : { state: "input-available" }),
  });
  const changed = (id, status, updated = 0) => ({
    observed: true,
    records: {
      added: [],
      removed: [],
      updated: [{ id, fields: ["status"], values: { status } }],
      omitted: { added: 0, removed: 0, updated },
    },
  });
  const damaged = {
    toolCallId: "c",
    callId: "x",
    action: "ship",
    changes: { groups: 7 },
    edits: 1,
  };
  const parts = [
    part("a", { record: "o1" }, { ok: true, changed: changed("o1", ["paid", "shipped"]) }),
    { type: "data-call", data: { toolCallId: "a", callId: "y", action: "ship", undone: true } },
    part(
      "b",
      {},
      { ok: true, rows: { ok: 40, failed: [] }, changed: changed("o2", ["paid", "shipped"], 39) },
    ),
    part(
      "c",
      { record: "o3" },
      { ok: false, ran: false, error: { code: "CONFIRMATION_DECLINED" } },
    ),
    { type: "data-call", data: damaged },
    part("d", { record: "o4" }),
  ];
  const messages = [
    { id: "m1", role: "user", parts: [{ type: "text", text: "Go" }] },
    { id: "m2", role: "assistant", parts },
  ];
  localStorage.setItem("chat", JSON.stringify({ version: 1, messages }));
  await reload();
  expect(shown()).toEqual({
    Changed: [shipped("o2"), "39 more changes are not listed"],
    "Not done": ["ship · o3 | You declined"],
    "Not known yet": [`ship · o4 | ${MAY}`],
    says: ["1 action undone"],
  });
  expect(screen.queryByRole("button", { name: "Undo all" })).toBeNull();
});

test("the reads of a conversation that was saved without notes are no changes", async () => {
  const own = {};
  await startChat(StrictMode, [{ calls: [call("count"), call("count")] }, "None."], {
    Chat,
    own,
  });
  await act(() => own.send("Count"));
  await until(() => expect([own.messages.length, own.busy]).toEqual([2, false]));
  await reload({
    messages: [{ ...own.messages[0], parts: [{ type: "text", text: "Go" }] }, own.messages[1]],
  });
  expect([boxes(), document.querySelectorAll(".sh-reads .sh-call").length]).toEqual([[], 2]);
});
