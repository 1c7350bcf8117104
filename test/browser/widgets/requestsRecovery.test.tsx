import axios from "axios";
import { describe, expect, test } from "vitest";
import { openApp } from "./requests/app.tsx";
import { byHand, patch } from "./requests/byHand.ts";
import { json, send } from "./requests/server.ts";

// A request that fails is no refusal if the app goes on to save by itself.

const SAVE = "PATCH /tasks/1";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const orElse = (recover) => (url, id, done) =>
  patch(url, id, done).catch(() => recover(url, id, done));
const again = (before) => orElse((url, ...rest) => before(url).then(() => patch(url, ...rest)));

function interceptor(url, id, done) {
  const client = axios.create({ baseURL: url });
  client.interceptors.response.use(undefined, async ({ config }) => {
    await axios.post(`${url}/token`, {});
    return axios(config);
  });
  return client.patch(`tasks/${id}`, { done });
}

async function superseded(url, id, done) {
  const stop = new AbortController();
  send("PATCH", `${url}/tasks/${id}`, { done }, { signal: stop.signal }).catch(() => {});
  await pause(10);
  stop.abort();
  return patch(url, id, done);
}

const put = (url, id, done) => json(send("PUT", `${url}/tasks/${id}`, { done }));

const RECOVERIES = [
  ["refreshes its token and sends again", again((url) => send("POST", `${url}/token`)), 401],
  ["refreshes its token with a GET", again((url) => fetch(`${url}/token`)), 401],
  ["refreshes its token in an axios interceptor", interceptor, 401],
  ["answers a conflict with a PUT", orElse(put), 409],
  ["tries again at once", again(async () => {}), 503],
  ["tries again after a pause", again(() => pause(300)), 503],
  ["aborts a request and sends another", superseded, "accept"],
];

describe.each(["a function", "a function that waits", "a form"])("%s", (kind) => {
  test.each(RECOVERIES)("succeeds when the app %s", async (_, save, first) => {
    const { finish, server, done } = await openApp(byHand(save), { [SAVE]: [first, "accept"] });
    const { error, warnings } = await finish(kind);
    expect([error, warnings]).toEqual([undefined, undefined]);
    expect([await server.done(), done()]).toEqual([["1"], ["1"]]);
  });
});

test.each(RECOVERIES)("a second refusal fails the call when the app %s", async (_, save, first) => {
  const plan = { [SAVE]: first === "accept" ? [422] : [first, 422], "PUT /tasks/1": [422] };
  const { finish, server } = await openApp(byHand(save), plan);
  expect(await finish()).toMatchObject({ error: { code: "OUTCOME_FAILED" } });
  expect(await server.done()).toEqual([]);
});
