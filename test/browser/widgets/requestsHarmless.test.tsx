import axios from "axios";
import { describe, expect, onTestFinished, test } from "vitest";
import { openApp } from "./requests/app.tsx";
import { byHand } from "./requests/byHand.ts";
import { CLIENTS } from "./requests/clients.ts";
import { send } from "./requests/server.ts";

// A false failure invites a second run, so analytics and polls must not fail a call.

const HOME = "the page's origin";
const AWAY = "another site";
const QUERY = { operationName: "Poll", query: "query Poll { tasks { id } }" };

const post = (origin, path, init) => (urls) => send("POST", urls[origin] + path, {}, init);
const beacon = async (urls) => navigator.sendBeacon(`${urls[HOME]}/events`, "{}");
const keepalive = post(HOME, "/events", { keepalive: true });
const noCors = post(AWAY, "/events", { mode: "no-cors" });
const xhr = (urls) => axios.post(`${urls[AWAY]}/events`, {});
const get = (urls) => fetch(`${urls[HOME]}/events`);
const query = (urls) => send("POST", `${urls[HOME]}/graphql`, QUERY);

const HARMLESS = [
  ["a beacon that fails", beacon, 500],
  ["a keepalive request that fails", keepalive, 500],
  ["a keepalive request that hangs", keepalive, "hang"],
  ["a no-cors request that hangs", noCors, "hang"],
  ["a blocked POST to another site", post(AWAY, "/events"), "block"],
  ["a blocked XMLHttpRequest to another site", xhr, "block"],
  ["a POST to /collect on another site that fails", post(AWAY, "/collect"), 500],
  ["a POST to /analytics that fails", post(HOME, "/analytics"), 500],
  ["a POST to /analytics that gets no reply", post(HOME, "/analytics"), "drop"],
  ["a POST to /analytics that hangs", post(HOME, "/analytics"), "hang"],
  ["a GET that fails", get, 500],
  ["a GET that hangs", get, "hang"],
  ["a GraphQL query", query, "accept"],
];

// Alone, each of these could be a save that the page never takes back.
const DOUBTFUL = [
  ["a POST to another site that fails", post(AWAY, "/events"), 429],
  ["a POST to another site that hangs", post(AWAY, "/events"), "hang"],
  ["a POST to /events that fails", post(HOME, "/events"), 500],
  ["a POST to /events that gets no reply", post(HOME, "/events"), "drop"],
  ["a POST to /events that hangs", post(HOME, "/events"), "hang"],
  ["a GraphQL query that fails", query, 500],
  ["a GraphQL long poll", query, "hang"],
];

const ROUTES = ["POST /events", "GET /events", "POST /analytics", "POST /collect", "Poll"];
const planOf = (answer) => Object.fromEntries(ROUTES.map((route) => [route, [answer]]));

const local = byHand(() => {});

/** The same client, but each change first sends `noise`. */
const sending =
  (noise, client) =>
  (url, { urls }) => {
    const { useTasks } = client(url);
    return {
      useTasks() {
        const { tasks, setDone } = useTasks();
        return { tasks, setDone: (...args) => (noise(urls).catch(() => {}), setDone(...args)) };
      },
    };
  };

async function expectSuccess({ finish, server, done }, saved, kind) {
  expect((await finish(kind)).error).toBeUndefined();
  expect([await server.done(), done()]).toEqual([saved, ["1"]]);
}

test.each([...HARMLESS, ...DOUBTFUL])("a save succeeds beside %s", async (_, noise, answer) => {
  await expectSuccess(await openApp(sending(noise, CLIENTS.fetch), planOf(answer)), ["1"]);
});

test.each(["an element", "a form", "a form with no check", "a flow"])(
  "the save of %s succeeds beside a POST that fails",
  async (kind) => {
    const client = sending(post(HOME, "/events"), CLIENTS.fetch);
    await expectSuccess(await openApp(client, planOf(500)), ["1"], kind);
  },
);

test("analytics at home do not confirm a save to another site that hangs", async () => {
  const client = sending(post(HOME, "/events"), CLIENTS.Apollo);
  const options = { origin: AWAY, timeouts: { outcome: 500 } };
  const { finish } = await openApp(client, { SetDone: ["hang"] }, options);
  expect(await finish()).not.toHaveProperty("outcome");
});

test.each(HARMLESS)("a local action succeeds beside %s", async (_, noise, answer) => {
  await expectSuccess(await openApp(sending(noise, local), planOf(answer)), []);
});

test.each(DOUBTFUL)(
  "a local action succeeds if `requests` rules out %s",
  async (_, noise, answer) => {
    const requests = ({ url }) => !/\/(events|graphql)$/.test(url);
    await expectSuccess(await openApp(sending(noise, local), planOf(answer), { requests }), []);
  },
);

test.each([
  ["succeed", "accept"],
  ["fail", 500],
  ["hang", "hang"],
])("a refused save is the one that is named beside analytics that %s", async (_, answer) => {
  const plan = { ...planOf(answer), "PATCH /tasks/1": [422] };
  const { finish } = await openApp(sending(post(HOME, "/events"), CLIENTS.fetch), plan);
  const message = expect.stringContaining("/tasks/1");
  expect((await finish()).error).toEqual({ code: "OUTCOME_FAILED", message });
});

describe.each([
  ["GET requests", get, "accept", "fetch"],
  ["GraphQL queries", query, "accept", "fetch"],
  ["GraphQL queries that fail", query, 500, "fetch"],
  ["GraphQL queries", query, "accept", "Apollo"],
])("while the page polls with %s", (_, poll, polled, client) => {
  async function open(answer) {
    const plan = { ...planOf(polled), "PATCH /tasks/1": [answer], SetDone: [answer] };
    const app = await openApp(CLIENTS[client], plan);
    // Each poll starts as the last one ends, so one is always under way.
    let isOver = false;
    const next = () => isOver || poll(app.server.urls).then(next);
    onTestFinished(() => void (isOver = true));
    void next();
    return app;
  }

  test(`a save through ${client} succeeds`, async () => {
    await expectSuccess(await open("accept"), ["1"]);
  });

  test(`a refused save through ${client} fails`, async () => {
    const { finish } = await open(503);
    const message = expect.stringContaining("503");
    expect((await finish()).error).toEqual({ code: "OUTCOME_FAILED", message });
  });
});
