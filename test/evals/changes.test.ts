import { expect, test } from "vitest";
import { added, grade, locate, removed } from "../../src/evals/changes.ts";
import { copyOf } from "../../src/evals/copy.ts";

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
function graded(changes, change, ignore = [], db = create()) {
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
  [
    "a list that is made for its first item",
    { "orders.8.tags": added("z") },
    (db) => (db.orders[0].tags = ["z"]),
  ],
  [
    "an item with no id in the place of another",
    { "orders.7.tags.0": removed, "orders.7.tags": added("z") },
    (db) => (db.orders[1].tags = ["b", "c", "z"]),
  ],
  [
    "an edit in a list without ids that also grows",
    { "orders.7.tags.1": "B", "orders.7.tags": added("z") },
    (db) => (db.orders[1].tags = ["a", "B", "c", "z"]),
  ],
  [
    "an edit beside a new row that has no id yet",
    { "orders.7.status": "sent", orders: added({ status: "draft" }) },
    (db) => ((db.orders[1].status = "sent"), db.orders.unshift({ status: "draft" })),
  ],
  [
    "a RegExp that held before",
    { "orders.7.status": /open/ },
    (db) => (db.orders[1].status = "reopened"),
  ],
  ["a null", { "orders.8.note": null }, (db) => (db.orders[0].note = null)],
  ["a NaN", { "stock.1.count": NaN }, (db) => (db.stock.get(1).count = NaN)],
  ["the order of numeric ids", { "orders.$order": [7, 8] }, (db) => db.orders.reverse()],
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

test("an item that moves up to a position has not become the expected value", () => {
  const shift = (db) => db.orders[1].tags.shift();
  expect(graded({ "orders.7.tags.0": "b" }, shift)[0]).toEqual(["orders.7.tags.0"]);
});

test("one of two equal items can be removed", () => {
  const shift = (db) => db.tags.shift();
  expect(graded({ "tags.0": removed }, shift, [], { tags: ["a", "b", "a"] })).toEqual([[], []]);
});

test("a second row with the same id is stray, and a path still names a row by its id", () => {
  const db = { rows: [1, 1, 2].map((id) => ({ id, done: false })) };
  const finish = ({ rows }) => (rows[1].done = true);
  expect(graded({ "rows.2.done": true }, finish, [], db)).toEqual([
    ["rows.2.done"],
    ["rows.1#2.done"],
  ]);
});

test("a predicate that throws has not held", () => {
  const changes = { "orders.8.note": (note) => note.includes("x") };
  expect(graded(changes, (db) => (db.orders[0].note = null))).toEqual([["orders.8.note"], []]);
});

test("an ignored path may have a key with dots", () => {
  const promote = (db) => (db.users["ada@example.com"].role = "admin");
  expect(graded({}, promote, ["users.ada@example.com.role"])).toEqual([[], []]);
});

test("the order of a Set means nothing", () => {
  const gradedSet = (changes, items) =>
    graded(changes, (db) => (db.ids = new Set(items)), [], { ids: new Set([1, 2]) });
  expect(gradedSet({}, [2, 1])).toEqual([[], []]);
  expect(gradedSet({ ids: [1, 2, 3] }, [3, 2, 1])).toEqual([[], []]);
  expect(gradedSet({ ids: added(3) }, [3, 2])).toEqual([[], ["ids.0"]]);
});

class Account {
  #balance = 0;
  owner = "Ada";
  get balance() {
    return this.#balance;
  }
  get initial() {
    return this.owner[0];
  }
  pay() {
    this.#balance++;
  }
}

test.each([
  ["a private field", new Account(), (it) => it.pay(), "it.balance"],
  ["a field that a getter repeats", new Account(), (it) => (it.owner = "Bo"), "it.owner"],
  ["an error", new Error("a"), (it) => (it.message = "b"), "it.message"],
  ["a query string", new URLSearchParams("a=1"), (it) => it.set("a", "2"), "it.0.1"],
  [
    "a Map whose keys are objects",
    new Map([7, 8].map((id) => [{ id }, "open"])),
    (it) => it.set([...it.keys()][0], "sent"),
    "it.7",
  ],
])("a change to %s is seen once", (_, it, change, path) => {
  expect(graded({}, () => change(it), [], { it })).toEqual([[], [path]]);
});

test.each([Promise.resolve([]), new WeakMap()])(
  "a state that hides its data in %o is refused",
  (rows) => {
    expect(() => copyOf({ rows })).toThrow("whose contents cannot be read");
  },
);

test("rows that refer to one another in a circle change at one path", () => {
  const teams = [1, 2, 3, 4].map((id) => ({ id, users: [] }));
  const users = Array.from({ length: 30 }, (_, id) => ({ id, role: "viewer", teams }));
  for (const team of teams) team.users.push(...users);
  const promote = () => (users[7].role = "admin");
  const db = { selected: users[0], users, teams };
  expect(graded({ "users.7.role": "admin" }, promote, [], db)).toEqual([[], []]);
  const leave = () => teams[0].users.shift();
  expect(graded({}, leave, [], db)).toEqual([[], ["teams.1.users.0"]]);
});

test.each([
  [{ "order.7.status": 1 }, 'the state has no "order". Did you mean "orders"?'],
  [{ order: added({ status: "new" }) }, 'the state has no "order". Did you mean "orders"?'],
  [{ "orders.0.status": 1 }, '"orders" has no "0". It has 8, 7.'],
  [{ "orders.9": removed }, '"orders" has no "9"'],
  [{ "orders.7.status.name": 1 }, '"orders.7.status" has no "name"'],
  [{ "orders.9.status": added("new") }, '"orders" has no "9"'],
  [{ "orders.7.status": added("new") }, "it already has a value"],
  [{ "orders.7.status": "open" }, "it has that value before the run"],
  [{ "orders.7.note": removed }, "it has that value before the run"],
])("the wrong path in %j is refused", (changes, message) => {
  expect(() => locate(changes, copyOf(create()))).toThrow(message);
});

test("a new key may resemble a row's id, but not the name of a list of records", () => {
  const state = copyOf({ task: { t1: { text: "Milk" } }, users: { marta: { role: "admin" } } });
  expect(locate({ "users.marto": added({ role: "guest" }) }, state)).toHaveLength(1);
  expect(() => locate({ tasks: added({ text: "Eggs" }) }, state)).toThrow('Did you mean "task"?');
});
