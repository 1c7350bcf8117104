// @vitest-environment jsdom
import { act, cleanup, screen } from "@testing-library/react";
import { StrictMode, useState } from "react";
import { assistantLabels } from "surehand/assistant";
import { useAgentTool, useRecords } from "surehand/react";
import { afterEach, expect, test } from "vitest";
import { addedBy, badges, click, endsWith, log, say, startChat, until } from "./chatting.tsx";

const { en } = assistantLabels;
const ids = (count) => Array.from({ length: count }, (_, i) => `o${i}`);
const ship = (args) => ({ calls: [{ name: "ship", args }] });
const stored = { storageKey: "chat" };
const row = () => log().getAllByRole("group")[0];
const lists = () =>
  [...row().querySelectorAll("details")].map((list) =>
    [...list.querySelectorAll("summary, li")].map((it) => it.textContent),
  );

afterEach(() => localStorage.clear());

function Orders({ count = 20, status = "shipped", wait, ...declared }) {
  const [statuses, setStatuses] = useState({});
  const put = (id, to) => setStatuses((all) => ({ ...all, [id]: to }));
  useRecords(ids(count), {
    id: (id) => id,
    label: (id) => `Order ${id}`,
    fields: (id) => ({ status: statuses[id] ?? "paid" }),
  });
  useAgentTool({
    id: "ship",
    desc: "Ship orders.",
    forRecords: true,
    many: true,
    sets: () => ({ status }),
    async run({ record }, context) {
      await wait?.(record, context);
      put(record, status);
    },
    undo: { run: ({ args, revert }) => put(args.record, revert.status) },
    ...declared,
  });
  return ["lost", "shipped"].map((to) => (
    <button key={to} onClick={() => put("o1", to)}>
      Mark {to}
    </button>
  ));
}

/** A chat whose call has ended before the server answered. */
async function unanswered(args, declared) {
  const server = {};
  const outcome = ({ args: { record } }) =>
    new Promise((resolve, reject) => (server[record] = { resolve, reject }));
  const chat = await startChat(StrictMode, [ship(args), "Unsure.", "Now I know."], {
    ...stored,
    beside: <Orders outcome={outcome} {...declared} />,
  });
  say("Ship");
  await until(() => expect(badges()).toEqual([en.awaitingOutcome]));
  await act(async () => chat.clock.increment(30_000));
  await endsWith("Unsure.");
  return { ...chat, server };
}

async function reload(script = []) {
  cleanup();
  const chat = await startChat(StrictMode, script, stored);
  await until(row);
  return chat;
}

test("a row shows the old and the new value in the app's words, also after a reload", async () => {
  const confirm = { ...en.confirm, values: { status: { paid: "Paid" } } };
  await startChat(StrictMode, [ship({ record: "o1" }), "Sent."], {
    ...stored,
    labels: { confirm },
    beside: <Orders many={false} />,
  });
  say("Ship");
  await endsWith("Sent.");
  expect(row().textContent).toContain("status: Paid → shipped");
  await reload();
  expect(row().textContent).toContain("status: paid → shipped");
});

test.each([
  ["seen in its rows", {}, "Done20 donestatus"],
  ["shown ahead of an outcome that is no promise", { outcome() {} }, "Ran, with warnings"],
])(
  "the row of a declared change that was %s has none of the model's English",
  async (_, declared, text) => {
    const chat = await startChat(StrictMode, [ship({ records: ids(20) }), "Sent."], {
      beside: <Orders {...declared} />,
    });
    click("Mark shipped");
    say("Ship");
    await endsWith("Sent.");
    const { expect: promise, warnings } = chat.executor.calls()[0].receipt;
    expect(warnings).toHaveLength(1);
    expect(row().textContent).toContain(text);
    expect(row().textContent).not.toContain(promise);
  },
);

test.each([
  [20, "20 donestatus: paid → shipped · 20 records"],
  [60, "60 donestatus: paid → shipped · 60 records"],
])(
  "a change of %i rows is said once, and counted even if the receipt has only examples",
  async (count, text) => {
    await startChat(StrictMode, [ship({ records: ids(count) }), "Sent."], {
      beside: <Orders count={count} />,
    });
    say("Ship");
    await endsWith("Sent.");
    expect([badges(), row().textContent]).toEqual([["Done"], expect.stringContaining(text)]);
  },
);

test.each([
  ["an outcome", { outcome: async () => {} }],
  ["its own expect", { expect: { desc: "Sent", check: () => true } }],
])("a call with %s is done if its receipt was only cut", async (_, declared) => {
  const chat = await startChat(StrictMode, [ship({ records: ids(2) }), "Sent."], {
    beside: <Orders status={"x".repeat(300)} {...declared} />,
  });
  say("Ship");
  await endsWith("Sent.");
  expect(chat.executor.calls()[0].receipt.warnings[0]).toContain("were cut");
  expect(badges()).toEqual(["Done"]);
});

test("a long run shows the progress that it reports", async () => {
  const wait = (_, { progress }) => new Promise(() => progress(40, 900));
  await startChat(StrictMode, [ship({ record: "o1" })], {
    beside: <Orders many={false} wait={wait} />,
  });
  say("Ship");
  await until(() => log().getByText("40 of 900"));
  expect(log().getByRole("progressbar", { name: "Ship orders" })).toMatchObject({ value: 40 });
});

test("a stopped call tells the row that was under way from those that were never sent", async () => {
  const wait = (id) => id === "o2" && new Promise(() => {});
  await startChat(StrictMode, [ship({ records: ids(5) })], { beside: <Orders wait={wait} /> });
  say("Ship");
  await until(() => log().getByText("2 of 5"));
  click("Stop");
  await endsWith("2 done · 1 not confirmed · 2 not sent");
  expect(lists()).toEqual([
    [en.unknownRows, "Order o2 · No answer yet"],
    [en.notSentRows, "Order o3", "Order o4"],
  ]);
  expect(screen.queryByRole("progressbar")).toBeNull();
});

test("a late answer of 9 accepted and 1 refused is shown, kept, and told to the model", async () => {
  const { server } = await unanswered({ records: ids(10) });
  expect(badges()).toEqual(["Not confirmed"]);
  expect(row().textContent).toContain("0 done · 10 not confirmed");
  expect(row().textContent).not.toMatch(/failed/i);

  server.o4.reject(new Error("It was cancelled"));
  for (const id of ids(10)) server[id].resolve();
  const expected = [[en.failedRows, "Order o4 · Rejected: It was cancelled"]];
  await endsWith("9 done, 1 failed");
  expect(lists()).toEqual(expected);
  log().getByRole("button", { name: "Undo" });

  const chat = await reload(["I see."]);
  log().getByText("9 done, 1 failed");
  expect(lists()).toEqual(expected);
  say("And?");
  await endsWith("I see.");
  expect(chat.bodies[0].page.late).toMatchObject([
    { rows: { ok: 9, failed: 1, list: [{ id: "o4", reason: "It was cancelled" }] } },
  ]);
  expect(chat.provider.requests[0].messages.at(-1).content).toContain('"rows":{"ok":9,"failed":1');
});

test.each([
  ["only the receipt", () => undefined],
  ["a damaged note", (rows) => ({ ...rows, list: [null] })],
])("a stored call with %s does not show unknown rows as failed", async (_, damage) => {
  await unanswered({ records: ids(2) });
  const conversation = JSON.parse(localStorage.getItem("chat"));
  const { data } = conversation.messages[1].parts.find(({ type }) => type === "data-call");
  data.rows = damage(data.rows);
  localStorage.setItem("chat", JSON.stringify(conversation));
  await reload();
  expect(row().textContent).toContain("0 done · 2 not confirmed");
});

test("a call that is confirmed late can be undone, and the model is told so", async () => {
  const chat = await unanswered({ record: "o1" }, { many: false });
  expect(log().queryByRole("button", { name: "Undo" })).toBeNull();
  chat.server.o1.resolve();
  await endsWith(en.lateSuccess);
  say("And?");
  await endsWith("Now I know.");
  expect(addedBy(chat).late).toMatchObject([{ undo: chat.executor.calls()[0].callId }]);
  click("Undo");
  await until(() => expect(badges()).toEqual(["Undone"]));
});

test.each([
  ["the row has changed", "Mark lost", en.undoConflict("status", "lost")],
  ["the action has left the page", "Leave", en.cannotUndoHere],
])("an undo that is refused because %s says so", async (_, button, text) => {
  function Page() {
    const [isOpen, setIsOpen] = useState(true);
    const leave = <button onClick={() => setIsOpen(false)}>Leave</button>;
    return (
      isOpen && (
        <>
          {leave}
          <Orders many={false} />
        </>
      )
    );
  }
  await startChat(StrictMode, [ship({ record: "o1" }), "Sent."], { beside: <Page /> });
  say("Ship");
  await endsWith("Sent.");
  click(button);
  click("Undo");
  await endsWith(text);
  expect(badges()).toEqual(["Done"]);
});

test("a partial undo says what it missed, and a second one takes the rest", async () => {
  const chat = await startChat(StrictMode, [ship({ records: ids(20) }), "Sent.", "I see."], {
    ...stored,
    beside: <Orders />,
  });
  say("Ship");
  await endsWith("Sent.");
  click("Mark lost");
  click("Undo");
  await endsWith("19 undone, 1 not undone");
  expect(badges()).toEqual(["Partly undone"]);
  expect(row().textContent).not.toContain("20 done");
  expect(lists()).toEqual([[en.notUndoneRows, `Order o1 · ${en.changedSince}`]]);
  say("Look");
  await endsWith("I see.");
  expect(addedBy(chat).undone).toMatchObject([
    { partly: true, rows: { ok: 19, list: [{ id: "o1" }] } },
  ]);

  click("Mark shipped");
  click("Undo the rest");
  await endsWith("20 undone");
  await reload();
  log().getByText("20 undone");
  expect([badges(), lists()]).toEqual([["Undone"], []]);
});

test("rows that are confirmed after an undo can still be undone", async () => {
  const { server } = await unanswered({ records: ids(3) });
  server.o0.resolve();
  await endsWith("1 done · 2 not confirmed");
  click("Undo");
  await endsWith("1 undone · 2 not confirmed");
  server.o1.resolve();
  server.o2.resolve();
  await endsWith("1 undone, 2 not undone");
  click("Undo the rest");
  await endsWith("3 undone");
  expect(badges()).toEqual(["Undone"]);
});
