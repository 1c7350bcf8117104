import { describe, expect, onTestFinished, test } from "vitest";
import { z } from "zod";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { byHand } from "./requests/byHand.ts";
import { json, send } from "./requests/server.ts";

// A poll by POST starts while a call is live, and is none of its business.

const QUERY = { operationName: "Poll", query: "query Poll { tasks { id } }" };
const SAVE = {
  operationName: "SetDone",
  query: 'mutation SetDone { setDone(id: "1", done: true) { id } }',
};

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function onTimer(poll) {
  const timer = setInterval(() => poll(), 100);
  onTestFinished(() => clearInterval(timer));
}

function inLoop(poll) {
  let isOver = false;
  onTestFinished(() => void (isOver = true));
  const next = () => isOver || poll().then(() => setTimeout(next, 20));
  void next();
}

/** Like a GraphQL client, it reads the body of any answer. */
const query = (url) =>
  send("POST", `${url}/graphql`, QUERY)
    .then(async (response) => [await response.json(), response.ok])
    .catch(() => {});
const heartbeat = (url) => send("POST", `${url}/heartbeat`).catch(() => {});

/** The action changes the page, sends `during` from a timer of its own, and lasts for several polls. */
async function open(plan, during) {
  const app = await openApp(
    byHand(() => {}),
    plan,
    { timeouts: { outcome: 3_000 } },
  );
  let count = 0;
  app.executor.exposeState("count", () => count);
  app.executor.register({
    id: "count",
    desc: "Count.",
    run() {
      during?.(app.server.path);
      setTimeout(() => count++, 300);
    },
    expect: { desc: "Counted", check: () => count > 0 },
  });
  const polled = (times) =>
    expect.poll(async () => (await app.server.received()).length, PATIENCE).toBeGreaterThan(times);
  return { ...app, polled, count: () => app.executor.call("count") };
}

const CLEAN = [undefined, undefined];

describe.each([
  ["a timer", onTimer],
  ["a loop", inLoop],
])("while %s polls", (_, repeat) => {
  test.each([
    ["fail", [500]],
    ["are accepted", ["accept"]],
  ])("a local action is a plain success beside queries that %s", async (_, Poll) => {
    const { server, polled, count } = await open({ Poll });
    repeat(() => query(server.path));
    await polled(6);
    const { error, outcome } = await count();
    expect([error, outcome]).toEqual(CLEAN);
  });

  test("an accepted save is confirmed with no warning beside queries that fail", async () => {
    const save = (url) => void send("PATCH", `${url}/tasks/1`, { done: true });
    const { server, polled, count } = await open({ Poll: [500] }, save);
    repeat(() => query(server.path));
    await polled(6);
    const { outcome, warnings } = await count();
    expect([outcome, warnings]).toEqual(["confirmed", undefined]);
  });

  test("a local action succeeds beside a query that begins to hang", async () => {
    const Poll = [...Array(5).fill("accept"), "hang"];
    const { server, count } = await open({ Poll });
    let polls = 0;
    const { promise, resolve } = Promise.withResolvers();
    // The call starts between the last poll that is answered and the first that is not.
    repeat(() => query(server.path).then(() => ++polls === 5 && resolve(count())));
    const { error, outcome } = await promise;
    expect([error, outcome]).toEqual(CLEAN);
  });

  test.each([
    ["at once", (save) => save()],
    ["from a timer", (save) => setTimeout(() => save(), 50)],
  ])("a refused save that goes %s to the address of the polls fails the call", async (_, when) => {
    const during = (url) => when(() => json(send("POST", `${url}/graphql`, SAVE)).catch(() => {}));
    const { server, polled, count } = await open({ SetDone: [422] }, during);
    repeat(() => query(server.path));
    await polled(6);
    const message = expect.stringContaining("422");
    expect((await count()).error).toEqual({ code: "OUTCOME_FAILED", message });
  });
});

test.each([500, "hang"])(
  "a heartbeat that ignores its answer (%s) is known by its going on",
  async (answer) => {
    const { server, count } = await open({ "POST /heartbeat": [answer] });
    onTimer(() => heartbeat(server.path));
    const { error, outcome } = await count();
    expect([error, outcome]).toEqual(CLEAN);
  },
);

test.each([4, 5, 6])("a run that lasts for %i failing heartbeats succeeds", async (beats) => {
  const { executor, server } = await open({ "POST /heartbeat": [500] });
  const { promise, resolve } = Promise.withResolvers();
  executor.register({ id: "wait", desc: "Wait.", run: () => promise });
  const receipt = executor.call("wait");
  let sent = 0;
  onTimer(() => {
    void heartbeat(server.path);
    if (++sent === beats) setTimeout(() => resolve("Done"));
  });
  expect((await receipt).error).toBeUndefined();
});

test("a save that is tried again at even intervals is no poll", async () => {
  async function during(url) {
    do await pause(50);
    while ((await send("POST", `${url}/save`)).status === 503);
  }
  const { count } = await open({ "POST /save": [...Array(7).fill(503), 422] }, during);
  expect((await count()).error).toMatchObject({ code: "OUTCOME_FAILED" });
});

// Resource Timing gives no method, so the reads of a poll look like any other request to their address.
test.each([
  ["PATCH", "/tasks/1", 403],
  ["POST", "/tasks", 422],
])(
  "a refused %s to %s is no poll, though it comes when one is due",
  async (method, path, status) => {
    const { executor, server } = await open({ [`${method} ${path}`]: [status] });
    const { promise, resolve } = Promise.withResolvers();
    let count = 0;
    executor.exposeState("saves", () => count);
    executor.register({
      id: "save",
      desc: "Save.",
      params: z.object({ id: z.string() }),
      // The app stops polling while it saves, and first gets a token.
      run() {
        setTimeout(() => json(send(method, server.path + path)).catch(() => {}), 20);
        setTimeout(() => count++, 300);
      },
      expect: { desc: "Saved", check: () => count > 0 },
    });
    const read = (left) =>
      fetch(server.path + path)
        .then((response) => response.text())
        .then(() => setTimeout(() => (left ? read(left - 1) : resolve()), 20));
    void read(4);
    await promise;
    expect((await executor.call("save", { id: "1" })).error?.code).toBe("OUTCOME_FAILED");
  },
);
