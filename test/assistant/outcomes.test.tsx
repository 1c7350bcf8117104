// @vitest-environment jsdom
import { act, cleanup, screen } from "@testing-library/react";
import { StrictMode, useState } from "react";
import { assistantLabels } from "surehand/assistant";
import { useAgentTool, useRecords, useResource } from "surehand/react";
import { afterEach, expect, test } from "vitest";
import * as z from "zod";
import { addedBy, badges, click, endsWith, log, say, startChat, until } from "./chatting.tsx";

const { en } = assistantLabels;
const ids = (count) => Array.from({ length: count }, (_, i) => `o${i}`);
const pay = (record) => ({ name: "pay", args: { record } });
const stored = { storageKey: "chat" };

afterEach(() => localStorage.clear());

function Orders(declared) {
  const [paid, setPaid] = useState({});
  const mark = (id, value) => setPaid((all) => ({ ...all, [id]: value }));
  useRecords(ids(20), {
    id: (id) => id,
    label: (id) => `Order ${id}`,
    fields: (id) => ({ paid: paid[id] ?? false }),
  });
  useAgentTool({
    id: "pay",
    desc: "Pay an order.",
    forRecords: true,
    run: ({ record }) => mark(record, true),
    undo: { run: ({ args }) => mark(args.record, false) },
    ...declared,
  });
  return <button onClick={() => mark("o0", "refunded")}>Refund</button>;
}

/** A chat whose `pay` waits for the test to answer as the server. */
async function withServer(script, props) {
  const server = {};
  const outcome = ({ args }) =>
    new Promise((resolve, reject) => (server[args.record] = { resolve, reject }));
  const chat = await startChat(StrictMode, script, {
    beside: <Orders outcome={outcome} />,
    ...props,
  });
  return { ...chat, server };
}

test("twenty saves in one reply all wait for their outcomes at once", async () => {
  const chat = await withServer([{ calls: ids(20).map(pay) }, "All paid."]);
  say("Pay all");
  await until(() => expect(badges()).toEqual(Array(20).fill(en.awaitingOutcome)));
  for (const id of ids(20).toReversed()) chat.server[id].resolve();
  await endsWith("All paid.");
  expect(chat.results().map(([, { outcome }]) => outcome)).toEqual(Array(20).fill("confirmed"));
});

test.each([
  ["resolve", true, "Done", en.lateSuccess],
  ["reject", false, "Failed", "The change was not accepted: Card refused"],
])(
  "a late %s updates the row, and is added to the conversation once",
  async (answer, ok, badge, text) => {
    const chat = await withServer([{ calls: [pay("o1")] }, "Unsure.", "Now I know.", "Bye."]);
    say("Pay");
    await until(() => expect(badges()).toEqual([en.awaitingOutcome]));
    act(() => chat.clock.increment(30_000));
    await endsWith("Unsure.");
    expect(badges()).toEqual(["Not confirmed"]);

    chat.server.o1[answer](new Error("Card refused"));
    await endsWith(text);
    expect(badges()).toEqual([badge]);
    say("And?");
    await endsWith("Now I know.");
    expect(addedBy(chat).late).toMatchObject([{ action: "pay", record: "o1", ok }]);
    say("Thanks");
    await endsWith("Bye.");
    expect(addedBy(chat)).toEqual({});
  },
);

test("after a reload the row keeps its late result, and the model is still told", async () => {
  const first = await withServer([{ calls: [pay("o1")] }], { ...stored, pageLimit: 0 });
  say("Pay");
  await until(() => expect(badges()).toEqual([en.awaitingOutcome]));
  click("Stop");
  await endsWith(/may still take effect/);
  first.server.o1.resolve();
  await endsWith(en.lateSuccess);
  cleanup();

  const chat = await startChat(StrictMode, ["It was paid."], { ...stored, pageLimit: 0 });
  await endsWith(en.lateSuccess);
  expect(log().getByRole("group").textContent).toContain("Order o1");
  say("And?");
  await endsWith("It was paid.");
  expect(chat.provider.requests[0].messages.at(-1).content).toMatch(
    /"late":.*"record":"o1","ok":true/,
  );
});

test("Undo reverses a call once, and the model is told", async () => {
  const chat = await startChat(StrictMode, [{ calls: [pay("o0")] }, "Paid.", "I see."], {
    beside: <Orders />,
  });
  say("Pay");
  await endsWith("Paid.");
  click("Undo");
  await until(() => expect(badges()).toEqual(["Undone"]));
  click("Undo");
  expect(chat.executor.calls()).toHaveLength(2);
  expect(chat.executor.describe().records[0].fields).toEqual({ paid: false });
  say("Look");
  await endsWith("I see.");
  expect(addedBy(chat).undone).toMatchObject([{ action: "pay", record: "o0" }]);
});

test("Undo says so when the record has changed again", async () => {
  await startChat(StrictMode, [{ calls: [pay("o0")] }, "Paid."], { beside: <Orders /> });
  say("Pay");
  await endsWith("Paid.");
  click("Refund");
  click("Undo");
  await endsWith(en.cannotUndo);
  expect(badges()).toEqual(["Done"]);
});

test("the model undoes its call with undo_call, which counts towards maxTools", async () => {
  const args = {};
  const script = [
    { calls: [{ ...pay("o0"), name: "a_pay" }] },
    "Paid.",
    { calls: [{ name: "undo_call", args }] },
    "Back.",
  ];
  const chat = await startChat(StrictMode, script, { beside: <Orders id="a_pay" />, maxTools: 4 });
  say("Pay");
  await endsWith("Paid.");
  args.callId = chat.results()[0][1].undo;
  say("Undo that");
  await endsWith("Back.");
  expect(badges()).toEqual(["Undone", "Done"]);
  log().getByText("Undo: Pay an order");
  expect(chat.bodies[0].tools.map(({ name }) => name)).toEqual([
    "a_pay",
    "read_page",
    "undo_call",
    "find_actions",
  ]);
});

test("a many call's row counts its records, and names those that failed", async () => {
  const calls = [{ name: "pay", args: { records: ids(3) } }];
  await startChat(StrictMode, [{ calls }, "Two of three."], {
    beside: <Orders many available={({ record }) => record !== "o1"} />,
  });
  say("Pay");
  await endsWith("Two of three.");
  log().getByText(/2 done, 1 failed/);
  expect(log().getAllByRole("listitem", { hidden: true })[0].textContent).toBe(
    "Order o1 · Unavailable",
  );
});

test("a row on the server is named by its label", async () => {
  function Server() {
    const get = async (wanted) => wanted.map((id) => ({ id }));
    useResource({ type: "order", get, label: () => "Ada's order", fields: () => ({}) });
    useAgentTool({ id: "pay", desc: "Pay.", forRecords: "order", run() {} });
    return null;
  }
  await startChat(StrictMode, [{ calls: [pay("s1")] }, "Paid."], { beside: <Server /> });
  say("Pay");
  await endsWith("Paid.");
  expect(log().getByRole("group").textContent).toContain("Ada's order");
});

test("a value that the model sends for an asked param is not stored", async () => {
  const calls = [{ name: "pay", args: { record: "o1", code: "493817" } }];
  await startChat(StrictMode, [{ calls }, "No."], {
    ...stored,
    beside: <Orders params={z.object({ code: z.string() })} ask={["code"]} />,
  });
  say("Pay with 493817");
  await endsWith("No.");
  expect(localStorage.getItem("chat")).toContain("Pay with");
  expect(localStorage.getItem("chat")).not.toContain("493817");
  expect(screen.queryByRole("alertdialog")).toBeNull();
});

test("a row on the server is named while it needs approval, and after a reload", async () => {
  function Server() {
    const get = async (wanted) => wanted.map((id) => ({ id }));
    const find = async () => ({ items: [], total: 0 });
    useResource({
      type: "order",
      label: ({ id }) => `Order ${String(id)}`,
      fields: () => ({}),
      get,
      find,
    });
    useAgentTool({ id: "pay", desc: "Pay.", kind: "danger", forRecords: "order", run() {} });
    return null;
  }
  await startChat(StrictMode, [{ calls: [pay("7")] }], { ...stored, beside: <Server /> });
  say("Pay");
  await until(() => [screen.getByRole("alertdialog"), log().getByText("Order 7")]);
  act(() => void dispatchEvent(new Event("pagehide")));
  const saved = localStorage.getItem("chat");
  cleanup();
  await act(() => new Promise((resolve) => setTimeout(resolve)));
  localStorage.setItem("chat", saved);

  await startChat(StrictMode, [], stored);
  await endsWith(en.explanations.CANCELLED);
  expect(log().getByRole("group").textContent).toContain("Order 7");
});

test("a call that threw and changed nothing does not say that it got partway", async () => {
  const run = () => Promise.reject(new Error("No"));
  await startChat(StrictMode, [{ calls: [pay("o0")] }, "No."], { beside: <Orders run={run} /> });
  say("Pay");
  await endsWith("No.");
  expect(log().getByRole("group").textContent).toMatch(/This did not work: No\.Diagnostics$/);
});

test("the prompt of an undo that the person clicked says that they asked", async () => {
  const beside = <Orders kind="danger" />;
  await startChat(StrictMode, [{ calls: [pay("o0")] }, "Paid."], { beside });
  say("Pay");
  await until(() => screen.getByText("Asked by the assistant"));
  click("Approve");
  await endsWith("Paid.");
  click("Undo");
  await until(() => expect(screen.getByRole("alertdialog").textContent).toContain("Asked by you"));
});
