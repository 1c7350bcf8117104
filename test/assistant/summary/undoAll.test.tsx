// @vitest-environment jsdom
import { act, cleanup, screen } from "@testing-library/react";
import { afterEach, expect, test } from "vitest";
import { hostOf } from "../../../src/core/host.ts";
import { click, until } from "../chatting.tsx";
import { call, ids, set, setMany } from "./shop.tsx";
import { reload, shown, startTurn, statuses, turn } from "./turns.tsx";

const three = [ids(3).map((id) => set(id, "shipped"))];
const prompt = () => screen.queryByRole("alertdialog");
const ended = () => until(() => screen.getByRole("button", { name: "Undo all" }));

/** Answers in the place of the panel's prompt, and returns the requests. */
function answering({ executor }, answer = (request) => request.approve()) {
  const requests = [];
  executor.onConfirm((request) => {
    requests.push(request);
    answer(request);
  });
  return requests;
}

async function undoAll() {
  click("Undo all");
  await ended();
}

const addPolicy = ({ executor }, policy) => hostOf(executor).page.policies.add(policy);

afterEach(() => localStorage.clear());

test("one prompt lists the calls, which are then undone last first", async () => {
  const chat = await turn([
    [
      set("o1", "packed"),
      set("o1", "shipped"),
      setMany(["o2", "o3"], "shipped"),
      call("mail", { to: "a@b.co" }),
      call("create", { id: "o9" }),
      call("filter", { to: "open" }),
    ],
  ]);
  click("Undo all");
  await until(() => expect(prompt()).not.toBeNull());
  expect([...prompt().querySelectorAll("li, form > p")].map((it) => it.textContent)).toEqual([
    "This reverses 5 actions, the last one first.",
    "Filter the list",
    "Create an orderOrder 9",
    "Set statusesOrder 2 · Order 3status: shipped → paid",
    "Set the statusOrder 1status: shipped → packed",
    "Set the statusOrder 1status: packed → paid",
    "These cannot be undone, and will be skipped.",
    "Send a mail",
  ]);
  expect(chat.app.undone).toEqual([]);
  click("Approve");
  await ended();
  expect(chat.app.undone).toEqual(["o2", "o3", "o1", "o1"]);
  expect([statuses(chat), chat.app.filter]).toEqual([["paid", "paid", "paid"], "all"]);
  const expected = {
    Changed: ["Send a mail | Done"],
    "Not undone": ["Send a mail | This cannot be undone."],
    says: ["5 actions undone"],
  };
  expect(shown()).toEqual(expected);
  expect((await ended()).getAttribute("aria-disabled")).toBe("true");
  await reload();
  expect(shown()).toEqual(expected);
});

test.each([
  ["declined", () => click("Decline")],
  ["not answered", (chat) => act(() => chat.clock.increment(600_000))],
  ["left by a new chat", () => click("New chat")],
])("nothing is undone if the prompt is %s", async (_, answer) => {
  const chat = await turn(three);
  click("Undo all");
  await until(() => expect(prompt()).not.toBeNull());
  await answer(chat);
  await until(() => expect(prompt()).toBeNull());
  expect(chat.executor.calls()).toHaveLength(3);
});

test("the one prompt stands in for each undo's own, but a denial holds", async () => {
  const chat = await turn(three);
  const asked = [];
  addPolicy(chat, ({ action, caller, undoes }) => {
    if (action.kind === "read") return "allow";
    asked.push([caller, undoes !== undefined]);
    return action.record === "o2" ? { deny: "Not yours" } : "confirm";
  });
  const requests = answering(chat);
  await undoAll();
  expect(requests.map(({ summary }) => summary)).toEqual([
    [3, 2, 1].map((n) => `Undo: Set the status (Order ${n})`).join("\n"),
  ]);
  expect(new Set(asked.map(String))).toEqual(new Set(["assistant,true"]));
  expect(statuses(chat)).toEqual(["paid", "shipped", "paid"]);
  expect(shown()["Not undone"]).toEqual(["Set the status · Order 2 | Not allowed: Not yours"]);
});

test("the approval covers no other call that is made meanwhile", async () => {
  const chat = await turn(three);
  const others = [];
  addPolicy(chat, ({ action }) => {
    if (action.kind === "read") return "allow";
    others[0] ??= chat.executor.call("remove", { record: "o1" }, { caller: "assistant" });
    return "confirm";
  });
  answering(chat, (request) => (request.undoesAll ? request.approve() : request.decline()));
  await undoAll();
  expect((await Promise.all(others))[0].error.code).toBe("CONFIRMATION_DECLINED");
  expect(statuses(chat)).toEqual(["paid", "paid", "paid"]);
});

test("an edit of a call's own field blocks its undo, even while the prompt is open", async () => {
  const chat = await turn([[set("o1", "shipped"), setMany(["o2", "o3"], "shipped")]]);
  click("Undo all");
  await until(() => expect(prompt()).not.toBeNull());
  act(() => {
    chat.app.put("o1", { status: "lost" });
    chat.app.put("o2", { status: "lost" });
    chat.app.put("o3", { note: "Ring twice" });
  });
  click("Approve");
  await ended();
  expect([statuses(chat), chat.app.orders[2].note]).toEqual([
    ["lost", "lost", "paid"],
    "Ring twice",
  ]);
  expect(shown()).toEqual({
    Changed: ["Order 1, Order 2 | status: paid → shipped"],
    "Not undone": [
      "Set the status · Order 1 | This was not undone, because status has since been changed to lost.",
      "Set statuses · Order 2 | Changed since, or out of view",
    ],
  });
});

test("an undo that might put back someone else's edit asks for itself", async () => {
  const app = {};
  const run = async ({ record, status }) => {
    await Promise.resolve();
    app.current.put(record, { status, note: "Someone's note" });
  };
  const steps = [[set("o1", "shipped"), setMany(["o2"], "shipped")]];
  const chat = await startTurn(steps, { declared: { set_status: { sets: undefined, run } } });
  app.current = chat.app;
  await ended();
  const requests = answering(chat, (it) => (it.undoesAll ? it.approve() : it.decline()));
  await undoAll();
  expect(requests[1].changes[0].values.note).toEqual(["Someone's note", ""]);
  expect(statuses(chat)).toEqual(["shipped", "paid", "paid"]);
});

test("a record that the turn created and deleted is not brought back", async () => {
  const chat = await turn([
    [
      call("create", { id: "o9" }),
      call("remove", { record: "o9" }),
      call("remove", { record: "o1" }),
    ],
  ]);
  const requests = answering(chat);
  await undoAll();
  expect(requests[0].undoesAll).toHaveLength(1);
  expect(chat.app.orders.map(({ id }) => id)).toEqual(["o2", "o3", "o1"]);
  expect(shown().says).toEqual(["Nothing has changed.", "1 action undone"]);
});

test("Stop leaves the other calls alone, and the stopped undo unknown until its answer comes", async () => {
  let answer;
  const run = ({ args, revert }) =>
    new Promise((resolve) => (answer = () => resolve(chat.app.put(args.record, revert))));
  const chat = await turn(three, { declared: { set_status: { undo: { run } } } });
  answering(chat);
  click("Undo all");
  await until(() => expect(answer).toBeDefined());
  await until(() => click("Stop"));
  await ended();
  expect(shown()["Not known yet"]).toEqual([
    expect.stringContaining("Undo: Set the status · Order 3"),
  ]);
  await act(async () => answer());
  await until(() =>
    expect(shown()).toEqual({
      Changed: ["Order 1, Order 2 | status: paid → shipped"],
      says: ["1 action undone"],
    }),
  );
});

test("the undos do not push the calls that are still to be undone out of the history", async () => {
  const chat = await turn(three, {}, { limits: { history: 3 } });
  answering(chat);
  await undoAll();
  expect(statuses(chat)).toEqual(["paid", "paid", "paid"]);
});

test("an undo that a reload cuts short is not known, and the calls before it stand", async () => {
  const sent = [];
  const undo = { run: ({ args }) => new Promise(() => sent.push(args.record)) };
  const chat = await turn(three, { declared: { set_status: { undo } } });
  answering(chat);
  click("Undo all");
  await until(() => expect(sent).toEqual(["o3"]));
  expect(shown()["Not known yet"]).toBeUndefined();
  const atCrash = localStorage.getItem("chat");
  cleanup();
  localStorage.setItem("chat", atCrash);
  await reload();
  expect(shown()["Not known yet"]).toEqual([expect.stringMatching(/^Undo.*Order 3/)]);
});
