// @vitest-environment jsdom
import { act, screen } from "@testing-library/react";
import { useState } from "react";
import { useAgentTool, useFormTool } from "surehand/react";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { inBrief, rowReason } from "../../../src/assistant/standing.ts";
import { endsWith, say, until } from "../chatting.tsx";
import { call, set, setMany } from "./shop.tsx";
import { reload, rows, shown, startTurn, turn } from "./turns.tsx";

afterEach(() => localStorage.clear());

const details = () => shown()["Not done"].map((line) => line.split(" | ")[1]);

test("what the app throws is shown whole, even where it reads like the library's words", async () => {
  const words = 'The page shows ["a"]. Correct the arguments and call again.';
  const thrown = {
    o1: new Error(words),
    o2: new Response(null, { status: 409, statusText: "Conflict" }),
    o3: new Error("HTTP 409: It is locked"),
  };
  const before = ({ record }) => Promise.reject(thrown[record]);
  await turn([Object.keys(thrown).map((id) => set(id, "shipped"))], { before });
  expect(details()).toEqual([`Failed: ${words}`, "Failed", "Failed: HTTP 409: It is locked"]);
});

test("a refused form has the page's words as its reason, and never the request's", async () => {
  const { fetch: real } = globalThis;
  const refused = async () => new Response(null, { status: 409 });
  vi.stubGlobal("fetch", (url, init) => (url === "/api/names" ? refused() : real(url, init)));
  onTestFinished(() => vi.unstubAllGlobals());
  function Form({ id }) {
    const ref = useFormTool({ id, desc: "Save." });
    const [isRefused, setRefused] = useState(false);
    function submit(event) {
      event.preventDefault();
      void fetch("/api/names", { method: "PUT" }).then(() => setRefused(true));
    }
    const alert = <p role="alert">Error: {id} is taken</p>;
    return (
      <>
        <form ref={ref} onSubmit={submit}>
          <input name="name" aria-label="Name" />
          {isRefused && id === "inside" && alert}
          <button>Save</button>
        </form>
        {isRefused && id === "toast" && alert}
      </>
    );
  }
  const ids = ["silent", "inside", "toast"];
  const beside = ids.map((id) => <Form key={id} id={id} />);
  const chat = await startTurn(
    ids.map((id) => call(id, { name: "Ada" })),
    {},
    { beside },
  );
  await until(async () => {
    await act(async () => chat.clock.increment(100));
    screen.getByText("All done.");
  });
  expect(details()).toEqual([
    "Rejected",
    "The form was rejected: Error: inside is taken",
    "Rejected: Error: toast is taken",
  ]);
});

test("of a row's refusals, only those that the app has worded are shown", async () => {
  const answers = { o1: () => "It has shipped", o2: () => false, o3: () => JSON.parse("{") };
  const available = ({ record }) => answers[record]?.() ?? true;
  const chat = await turn([setMany(["o1", "o2", "o3"], "shipped")], {
    declared: { set_many: { available } },
  });
  expect(details()).toEqual(["Unavailable: It has shipped"]);
  expect(rows()[0]).not.toMatch(/no reason|threw/);
  expect(JSON.stringify(chat.results())).not.toContain("appReason");
});

test("a secret in the app's reason is masked", async () => {
  function Login() {
    useAgentTool({
      id: "log_in",
      desc: "Log in.",
      params: z.object({ password: z.string() }),
      sensitive: ["password"],
      run: ({ password }) => Promise.reject(new Error(`${password} is wrong`)),
    });
    return null;
  }
  await turn([call("log_in", { password: "hunter2222" })], {}, { beside: <Login /> });
  expect(details()).toEqual([expect.stringMatching(/^Failed: [^h]+ is wrong$/)]);
});

test("a failed undo is named after its action, also on a page that lacks the action", async () => {
  const undo = { run: () => Promise.reject(new Error("Too late")) };
  const chat = await turn([set("o1", "shipped")], { declared: { set_status: { undo } } });
  const callId = chat.executor.calls()[0].callId;
  chat.provider.reply({ calls: [call("undo_call", { callId })] }, "Sorry.");
  say("Undo it");
  await endsWith("Sorry.");
  await reload();
  expect(shown()["Not done"]).toEqual(["Undo: Set the status · Order 1 | Failed: Too late"]);
});

test("a stored row that has only its cause keeps it, and the model is not told a reason twice", () => {
  const row = {
    id: "1",
    status: "failed",
    code: "OUTCOME_FAILED",
    reason: "It is locked",
  } as const;
  expect([rowReason(row), rowReason({ ...row, code: "ACTION_NOT_FOUND" })]).toEqual([
    "It is locked",
    "",
  ]);
  const list = [{ ...row, appReason: "It is locked" }];
  expect(inBrief({ ok: 0, failed: 1, unknown: 0, notSent: 0, list }).list).toEqual([row]);
});
