import { useEffect, useState } from "react";
import { expect, test } from "vitest";
import { openApp } from "./requests/app.tsx";
import { byHand, patch } from "./requests/byHand.ts";
import { json, send } from "./requests/server.ts";

// Which requests count as a call's save, and what counts for more than they do.

const SAVE = "PATCH /tasks/1";
const local = byHand(() => {});

const fromEffect = (url) => ({
  useTasks() {
    const { tasks, setDone } = local(url).useTasks();
    const [edit, setEdit] = useState();
    useEffect(() => {
      if (edit) void send("PATCH", `${url}/tasks/${edit.id}`, edit);
    }, [edit]);
    return { tasks, setDone: (id, done) => (setEdit({ id, done }), setDone(id, done)) };
  },
});

// axios reads a cookie between the two.
const sentLater = byHand(
  (url, id) =>
    new Promise((_, onload) => {
      const request = Object.assign(new XMLHttpRequest(), { onload });
      request.open("PATCH", `${url}/tasks/${id}`);
      setTimeout(() => request.send("{}"), 100);
    }),
);

const after = (step) => byHand((url, ...rest) => step(url).then(() => patch(url, ...rest)));

test.each([
  ["is never taken back", byHand((url, id) => send("PATCH", `${url}/tasks/${id}`))],
  ["is sent by an effect", fromEffect],
  ["waits for a token that is at hand", after(async () => {})],
  ["is opened at once and sent later", sentLater],
  ["follows a POST", after((url) => send("POST", `${url}/token`))],
])("a refused save that %s fails the call", async (_, client) => {
  const { finish, server } = await openApp(client, { [SAVE]: [422] });
  expect(await finish()).toMatchObject({ error: { code: "OUTCOME_FAILED" } });
  expect(await server.done()).toEqual([]);
});

test("`requests` can rule a request out, and the save still counts", async () => {
  const client = byHand((url, id, done) => {
    void send("POST", `${url}/events`);
    return id === "2" && patch(url, id, done);
  });
  const requests = ({ url }) => !url.endsWith("/events");
  const plan = { "POST /events": [422], "PATCH /tasks/2": [422] };
  const { executor } = await openApp(client, plan, { requests });
  expect(await executor.call("finish", { record: "1" })).toMatchObject({ ok: true });
  expect((await executor.call("finish", { record: "2" })).error.message).toContain("/tasks/2");
});

test("a declared outcome counts for more than another request", async () => {
  const { executor, server } = await openApp(local, { "PATCH /tasks/2": [422] });
  executor.register({
    id: "declared",
    desc: "Finish a task, and try another.",
    run: () => ({
      saved: send("PATCH", `${server.path}/tasks/2`).then(() => patch(server.path, "1", true)),
    }),
    outcome: ({ data }) => data.saved,
  });
  expect(await executor.call("declared")).toMatchObject({ ok: true, outcome: "confirmed" });
  expect(await server.done()).toEqual(["1"]);
});

test.each([
  ["accept", undefined, ["1"]],
  ["drop", undefined, ["1"]],
  ["gateway", undefined, ["1"]],
  [422, "OUTCOME_FAILED", []],
  ["error", expect.stringMatching(/^(OUTCOME|EXPECTATION)_FAILED$/), []],
])("with a resource, the server's row decides after the answer %s", async (answer, code, saved) => {
  const options = { timeouts: { expect: 300 } };
  const { executor, finish, server } = await openApp(byHand(patch), { [SAVE]: [answer] }, options);
  executor.exposeResource({
    type: "task",
    get: async (ids) =>
      (await json(fetch(`${server.path}/tasks`))).filter(({ id }) => ids.includes(id)),
    fields: ({ done }) => ({ done }),
  });
  expect((await finish()).error?.code).toEqual(code);
  expect(await server.done()).toEqual(saved);
});
