import { expect, test } from "vitest";
import { added, grade, locate, removed } from "../../src/evals/changes.ts";
import { copyOf } from "../../src/evals/state.ts";

const create = () => ({
  orders: [
    { id: 8, status: "open", note: "Ring twice" },
    { id: 7, status: "open", tags: ["a", "b", "c"] },
  ],
  users: { "ada@example.com": { role: "viewer", seen: new Date(0) } },
  stock: new Map([[1, { count: 2 }]]),
  drafts: [],
});

/** The paths that are missing, and those that are stray. */
function graded(changes, change, ignore = []) {
  const db = create();
  const before = copyOf(db);
  change(db);
  const { missing, stray } = grade(locate(changes, before), ignore, before, copyOf(db));
  return [missing, stray].map((list) => list.map(({ path }) => path));
}

const JOBS = [
  ["a row by its id", { "orders.7.status": "sent" }, (db) => (db.orders[1].status = "sent")],
  [
    "a field that only other rows have",
    { "orders.7.note": /x/ },
    (db) => (db.orders[1].note = "x"),
  ],
  [
    "a key with dots",
    { "users.ada@example.com.role": "admin" },
    (db) => (db.users["ada@example.com"].role = "admin"),
  ],
  [
    "a date",
    { "users.ada@example.com.seen": new Date(5) },
    (db) => db.users["ada@example.com"].seen.setTime(5),
  ],
  [
    "a Map, with a predicate",
    { "stock.1.count": (count) => count < 2 },
    (db) => db.stock.get(1).count--,
  ],
  ["a whole list", { "orders.7.tags": ["c"] }, (db) => (db.orders[1].tags = ["c"])],
  ["a removed row", { "orders.8": removed }, (db) => db.orders.shift()],
  ["a removed key", { "stock.1": removed }, (db) => db.stock.clear()],
  ["a removed item with no id", { "orders.7.tags.0": removed }, (db) => db.orders[1].tags.shift()],
  [
    "an added item with no id",
    { "orders.7.tags": added("z") },
    (db) => db.orders[1].tags.unshift("z"),
  ],
  [
    "a first row",
    { drafts: added({ text: "Hi" }) },
    (db) => db.drafts.push({ id: "x", text: "Hi" }),
  ],
  [
    "an added row of an object",
    { users: added({ role: "admin" }) },
    (db) => (db.users.bo = { role: "admin" }),
  ],
  [
    "an added row with a known id",
    { "orders.9": added({ status: "new" }) },
    (db) => db.orders.unshift({ id: 9, status: "new" }),
  ],
  ["an added field", { "orders.7.code": added(/^TR/) }, (db) => (db.orders[1].code = "TR1")],
  ["the order of rows", { "orders.$order": ["7", "8"] }, (db) => db.orders.reverse()],
];

test.each(JOBS)("%s can be expected, missed and stray", (_, changes, change) => {
  expect(graded(changes, change)).toEqual([[], []]);
  expect(graded(changes, () => {})).toEqual([Object.keys(changes), []]);
  expect(graded({}, change)[1]).not.toEqual([]);
});

test("a row that is added twice is stray once", () => {
  const addTwice = (db) => db.drafts.push({ id: "a", text: "Hi" }, { id: "b", text: "Hi" });
  expect(graded({ drafts: added({ text: "Hi" }) }, addTwice)).toEqual([[], ["drafts.b"]]);
});

test("an expected addition does not cover a change to another row of the list", () => {
  function change(db) {
    db.orders.push({ id: 9 });
    db.orders[0].status = "sent";
  }
  expect(graded({ orders: added({}) }, change)).toEqual([[], ["orders.8.status"]]);
});

test("a loose added row leaves a stricter one its match", () => {
  const add = (db) => db.drafts.push({ id: "a", text: "Hi" }, { id: "b", text: "Bye" });
  expect(graded({ drafts: added({}, { text: "Hi" }) }, add)).toEqual([[], []]);
});

test("ignored paths are not stray, and a removed row is not one of its fields", () => {
  const ignore = ["orders.*.status"];
  expect(graded({}, (db) => (db.orders[0].status = "x"), ignore)).toEqual([[], []]);
  expect(graded({}, (db) => db.orders.pop(), ignore)).toEqual([[], ["orders.7"]]);
});

test.each([
  [{ "order.7.status": 1 }, 'the state has no "order". Did you mean "orders"?'],
  [{ "orders.0.status": 1 }, '"orders" has no "0". It has 8, 7.'],
  [{ "orders.9": removed }, '"orders" has no "9"'],
  [{ "orders.7.status.name": 1 }, '"orders.7.status" has no "name"'],
  [{ "orders.9.status": added("new") }, '"orders" has no "9"'],
  [{ "orders.7.status": added("new") }, "it already has a value"],
])("the wrong path in %j is refused", (changes, message) => {
  expect(() => locate(changes, copyOf(create()))).toThrow(message);
});
