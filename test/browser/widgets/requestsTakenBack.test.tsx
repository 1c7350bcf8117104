import { useEffect, useRef, useState } from "react";
import { describe, expect, test } from "vitest";
import { page } from "vitest/browser";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { byHand, patch, withDone } from "./requests/byHand.ts";
import { CLIENTS } from "./requests/clients.ts";
import { json } from "./requests/server.ts";

// Refusals that no status shows in time. Only the page's rollback tells of them.

// The page is looked at every 100 ms, and changes that show in one look cannot be told apart.
const nextLook = () => new Promise((resolve) => setTimeout(resolve, 200));

/** On a slow machine, a timer alone could fire before the page has settled. */
const debounced = (ended) =>
  byHand(async (...args) => {
    await ended;
    await new Promise((resolve) => setTimeout(resolve, 50));
    return patch(...args);
  });

// Some clients keep the function when they are made, so no later wrapper sees their requests.
const keptFetch = fetch.bind(window);
const kept = byHand((url, id, done) =>
  json(keptFetch(`${url}/tasks/${id}`, { method: "PATCH", body: JSON.stringify({ done }) })),
);

const socket = (url) => ({
  useTasks() {
    const [tasks, setTasks] = useState();
    const connection = useRef();
    useEffect(() => {
      const opened = new WebSocket(url.replace("http", "ws"));
      opened.onopen = async () => setTasks(await json(fetch(`${url}/tasks`)));
      opened.onmessage = ({ data }) => {
        const { id, done } = JSON.parse(data);
        setTasks((all) => withDone(all, id, done));
      };
      connection.current = opened;
      return () => opened.close();
    }, []);
    function setDone(id, done) {
      setTasks((all) => withDone(all, id, done));
      connection.current.send(JSON.stringify({ id, done }));
    }
    return { tasks, setDone };
  },
});

test.each([
  ["Apollo", "a function", "SetDone"],
  ["Apollo", "a function with no check", "SetDone"],
  ["fetch", "a function with no check", "PATCH /tasks/1"],
  ["Apollo", "an element", "SetDone"],
  ["Apollo", "a form", "SetDone"],
  ["Apollo", "a flow", "SetDone"],
  ["fetch", "a function", "PATCH /tasks/1"],
  ["TanStack Query", "a function", "PATCH /tasks/1"],
  ["SWR", "a function", "PATCH /tasks/1"],
])(
  "an error inside a 200 that %s gets for %s is no lasting success",
  async (client, kind, route) => {
    const { finish, server, lateOf } = await openApp(CLIENTS[client], { [route]: ["error"] });
    const receipt = await finish(kind);
    // The rollback may come before or after the call's last check.
    // With no check, an answer that is quicker than the render leaves nothing to see but a warning.
    const isUnconfirmed =
      kind.endsWith("no check") && !receipt.outcome && /unconfirmed/.test(receipt.warnings);
    await expect
      .poll(() => (lateOf(receipt) ?? receipt).ok && !isUnconfirmed, PATIENCE)
      .toBe(false);
    expect(await server.done()).toEqual([]);
  },
);

test("a refusal through a fetch that the app has kept is corrected", async () => {
  const { finish, server, lateOf } = await openApp(kept, { "PATCH /tasks/1": ["hang"] });
  const receipt = await finish();
  await server.release(422);
  await expect.poll(() => lateOf(receipt), PATIENCE).toMatchObject({ ok: false });
  expect(await server.done()).toEqual([]);
});

describe.each([
  ["a debounced save", debounced, "PATCH /tasks/1"],
  ["a WebSocket", () => socket, "socket"],
])("with %s", (_, client, route) => {
  async function open(answers) {
    const { promise, resolve } = Promise.withResolvers();
    const app = await openApp(client(promise), { [route]: answers }, { origin: "another origin" });
    return { ...app, finish: (kind) => app.finish(kind).finally(resolve) };
  }

  test.each(["a function", "a function with no check", "an element", "a form", "a flow"])(
    "the success of %s is corrected when the page takes it back",
    async (kind) => {
      const { finish, server, lateOf } = await open(["hang"]);
      const receipt = await finish(kind);
      expect(receipt.ok).toBe(true);
      expect(receipt.outcome).toBeUndefined();
      await server.release(422);
      await expect.poll(() => lateOf(receipt), PATIENCE).toMatchObject({ ok: false });
      expect(await server.done()).toEqual([]);
    },
  );

  test.each([
    ["the person", () => page.getByRole("checkbox", { name: "Task 1" }).click()],
    ["another call", (executor) => executor.call("element", { record: "1", checked: false })],
    ["an undo", (executor, receipt) => executor.undo(receipt.undo)],
  ])("a success stands when it is saved, and then %s changes it back", async (_, changeBack) => {
    const { executor, finish, server, done, lateOf } = await open(["accept"]);
    const receipt = await finish();
    await expect.poll(server.done, PATIENCE).toEqual(["1"]);
    await changeBack(executor, receipt);
    await expect.poll(server.done, PATIENCE).toEqual([]);
    expect([receipt.ok, lateOf(receipt), done()]).toEqual([true, undefined, []]);
  });

  test("the person's click on another row does not hide a rollback", async () => {
    const { finish, server, lateOf } = await open(["hang", "accept"]);
    const receipt = await finish();
    await expect.poll(server.received, PATIENCE).toContain(route);
    await nextLook();
    await page.getByRole("checkbox", { name: "Task 2" }).click();
    await expect.poll(server.done, PATIENCE).toEqual(["2"]);
    await nextLook();
    await server.release(422);
    await expect.poll(() => lateOf(receipt), PATIENCE).toMatchObject({ ok: false });
  });
});
