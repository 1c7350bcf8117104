import { useState } from "react";
import { useFormTool, usePages, useRecords } from "surehand/react";
import { describe, expect, test } from "vitest";
import { userEvent } from "vitest/browser";
import { mountLive } from "./mountLive.tsx";
import { answering, SHOWS_STATUS, type } from "./person.ts";
import { openServer, send } from "./requests/server.ts";

const SAVE = "PUT /people/1";

/** It shows no error, whatever the server answers. */
function Editor({ save }) {
  const [row, setRow] = useState({ id: "1", note: "Hi" });
  const [status, setStatus] = useState("");
  useRecords([row], { fields: ({ note }) => ({ note }) });
  usePages({ current: "/edit", open() {}, pages: [{ path: "/edit", desc: "The form" }] });
  function submit(event) {
    event.preventDefault();
    const note = event.currentTarget.elements.note.value;
    save({ keep: () => setRow({ ...row, note }), rollBack: () => setRow(row), setStatus });
  }
  return (
    <form ref={useFormTool({ id: "edit", desc: "Edit." })} onSubmit={submit}>
      <input name="name" />
      <input id="note" name="note" defaultValue="Hi" />
      <button>Save</button>
      <p role="status">{status}</p>
    </form>
  );
}

/** The person types and submits. The app does `save`, which gets `ask` to send a request. */
async function submitWith(plan, save = ({ ask }) => ask(SAVE)) {
  const server = await openServer(plan);
  function ask(route, { origin = "the page's origin", isRead = true } = {}) {
    const [method, path] = route.split(" ");
    const url = server.urls[origin] + path;
    return (method === "GET" ? fetch(url) : send(method, url))
      .then((response) => (isRead ? response.text().then(() => response) : response))
      .catch(() => undefined);
  }
  let saving;
  const executor = mountLive(<Editor save={(app) => void (saving = save({ ...app, ask }))} />);
  await type("note", "!{Enter}");
  return {
    executor,
    server,
    isUnsaved: async () => (await executor.call("read_page")).data.forms[0].unsaved,
    /** The browser tells its observers of a request some time after the app. */
    answered: () => Promise.resolve(saving).then(() => new Promise((it) => setTimeout(it, 150))),
  };
}

describe("the person's save does not count", () => {
  const reload =
    (options) =>
    ({ ask }) =>
      ask(SAVE, options).then(() => ask("GET /people/1"));

  test.each([
    ["the server refuses it", { [SAVE]: [422] }],
    ["its reply is lost", { [SAVE]: ["drop"] }],
    [
      "another origin refuses it",
      { [SAVE]: [500] },
      ({ ask }) => ask(SAVE, { origin: "another origin" }),
    ],
    ["a reload succeeds after the refusal", { [SAVE]: [500] }, reload()],
    ["the browser reports only that reload", { [SAVE]: [500] }, reload({ isRead: false })],
    [
      "only the check before it succeeds",
      { [SAVE]: [500] },
      ({ ask }) => ask("POST /check").then(() => ask(SAVE)),
    ],
    [
      "the page rolls it back",
      {},
      async ({ keep, rollBack }) => (keep(), await userEvent.keyboard("{Shift}"), rollBack()),
    ],
    ["nothing shows that it worked", {}, () => {}],
  ])("if %s", async (_, plan, save) => {
    const { executor, answered } = await submitWith(plan, save);
    const person = answering(executor);
    await answered();
    await executor.call("edit", { name: "Bo" });
    expect(person.asked).toEqual([[["sent", "note", "Hi!"]]]);
    expect((await executor.call("open_page", { path: "/edit" })).ran).toBe(false);
  });

  test.runIf(SHOWS_STATUS)("if it is refused, although the page keeps the new value", async () => {
    const save = ({ ask, keep, setStatus }) => (keep(), setStatus("Saved"), ask(SAVE));
    const { isUnsaved, answered } = await submitWith({ [SAVE]: [500] }, save);
    await answered();
    expect(await isUnsaved()).toBe(true);
  });
});

describe("the person's save counts", () => {
  test.each([
    ["a record holds its value", ({ keep }) => keep()],
    ["the page says so", ({ setStatus }) => setStatus("Saved")],
  ])("with no request, if %s", async (_, save) => {
    expect(await (await submitWith({}, save)).isUnsaved()).toBe(false);
  });

  describe.runIf(SHOWS_STATUS)("by the status of its request", () => {
    test("once a slow server has accepted it, and the page keeps its own fetch", async () => {
      const own = fetch;
      const { server, isUnsaved } = await submitWith({ [SAVE]: ["hang"] });
      expect([await isUnsaved(), fetch]).toEqual([true, own]);
      await server.release("accept");
      await expect.poll(isUnsaved).toBe(false);
    });

    test("at their second try", async () => {
      const { isUnsaved, answered } = await submitWith({ [SAVE]: [500, "accept"] });
      await answered();
      expect(await isUnsaved()).toBe(true);
      await userEvent.keyboard("{Enter}");
      await expect.poll(isUnsaved).toBe(false);
    });

    test.each([
      [
        "after a refreshed token",
        { [SAVE]: [401, "accept"] },
        ({ ask }) => ask(SAVE).then(() => ask(SAVE)),
      ],
      [
        "beside a request that a blocker cuts off",
        { "POST /pixel": ["block"] },
        ({ ask }) => Promise.all([ask(SAVE), ask("POST /pixel", { origin: "another site" })]),
      ],
    ])("%s", async (_, plan, save) => {
      const { isUnsaved, answered } = await submitWith(plan, save);
      await answered();
      await expect.poll(isUnsaved).toBe(false);
    });
  });
});
