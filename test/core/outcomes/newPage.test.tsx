// @vitest-environment jsdom
// The router here only imitates how Next.js shows a server action's page. `npm run test:next` uses the real one.
import { act, render } from "@testing-library/react";
import { startTransition, Suspense, useState, version } from "react";
import { AgentProvider, useAgentTool, useFormTool, useRecords } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { failure } from "../../support/crm.ts";

const OPEN = [{ id: "1", done: false }];
const DONE = [{ id: "1", done: true }];
const FINISH = { forRecords: "task", sets: () => ({ done: true }) };
const SAVED = { "x-action-revalidated": "[[],1,0]" };
const to = (path) => ({ "x-action-redirect": `${path};push` });
const unknown = failure("OUTCOME_UNKNOWN", "the server redirected to /");

describe.each([
  ["waits for", true],
  ["does not wait for", false],
])("a server action that run %s", (_, waits) => {
  /** The server answers with `headers` at once. Its page, which lists `tasks`, takes `ms` more. */
  async function call(headers, tasks, options = {}) {
    const { declared = FINISH, ms = 5_000, isOptimistic = true, hasFallback } = options;
    const agent = createTestAgent({ act });
    onTestFinished(() => vi.unstubAllGlobals());
    vi.stubGlobal("fetch", () => agent.sleep(100).then(() => new Response(null, { headers })));
    const redirect = headers["x-action-redirect"];
    const next = { tasks, key: redirect ? "next" : "first" };
    next.loading = agent.sleep(100 + ms).then(() => delete next.loading);

    function Tasks({ page, open }) {
      const [guess, setGuess] = useState();
      useRecords(page === next ? page.tasks : (guess ?? page.tasks), {
        type: "task",
        fields: ({ done }) => ({ done }),
      });
      async function save() {
        if (isOptimistic) setGuess(DONE);
        await fetch("/", { method: "POST" });
        startTransition(() => open(next));
        if (redirect && waits)
          throw Object.assign(new Error(), { digest: `NEXT_REDIRECT;push;${redirect};307;` });
      }
      const run = () => (waits ? save() : void save());
      useAgentTool({ id: "save", desc: "Save.", ...declared, run });
      return null;
    }
    function Page({ page, open }) {
      if (page.loading) throw page.loading;
      return page.tasks ? <Tasks key={page.key} page={page} open={open} /> : null;
    }
    function Router() {
      const [page, open] = useState({ tasks: OPEN, key: "first" });
      return (
        <Suspense key={hasFallback ? page.key : "kept"}>
          <Page page={page} open={open} />
        </Suspense>
      );
    }
    render(
      <AgentProvider executor={agent.executor}>
        <Router />
      </AgentProvider>,
    );
    const receipt = await agent.call("save", declared.forRecords ? { record: "1" } : {});
    await agent.advance(Math.max(ms - 25_000, 3_000));
    return { receipt, late: agent.executor.calls()[0].late };
  }

  test.each([
    ["shows the new value", to("/tasks"), DONE, { ok: true }],
    ["shows the old value", to("/tasks"), OPEN, failure("EXPECTATION_FAILED", "done is false")],
    ["does not show the record", to("/"), undefined, unknown],
    ["asks to sign in", { ...SAVED, ...to("/sign-in") }, undefined, unknown],
    [
      "does not show the record, after a revalidation",
      { ...SAVED, ...to("/thanks") },
      undefined,
      { ok: true, warnings: [expect.stringContaining("may not hold")] },
    ],
  ])("is judged by a slow page that %s, not by the old one", async (_, headers, tasks, result) => {
    expect(await call(headers, tasks)).toMatchObject({ receipt: result, late: undefined });
  });

  test.each([
    [{ ...SAVED, ...to("/") }, { ok: true }],
    [to("/"), unknown],
  ])(
    "does not fail its own check for a record that is out of sight (%#)",
    async (headers, result) => {
      const check = ({ record }) => record("1").done;
      const declared = { forRecords: "task", expect: { desc: "It is done", check } };
      expect((await call(headers, undefined, { declared })).receipt).toMatchObject(result);
    },
  );

  test("waits for the content behind a fallback", async () => {
    const { receipt } = await call(to("/tasks"), DONE, { hasFallback: true, isOptimistic: false });
    expect(receipt).toMatchObject({ ok: true, expect: "The task record has the new values" });
    expect(receipt.warnings).toBeUndefined();
  });

  test.each(["[[],1,0]", "1"])("waits for a slow page that was revalidated (%s)", async (value) => {
    const { receipt } = await call({ "x-action-revalidated": value }, DONE, {
      isOptimistic: false,
    });
    expect(receipt.ok).toBe(true);
  });

  test.each([
    [DONE, true],
    [OPEN, false],
  ])("is unknown until a page that misses the deadline has come (%#)", async (tasks, ok) => {
    expect(await call(to("/tasks"), tasks, { ms: 35_000 })).toMatchObject({
      receipt: { error: { message: expect.stringContaining("unknown") } },
      late: { ok },
    });
  });

  test("succeeds without a check, and warns if nothing was revalidated", async () => {
    const { receipt } = await call(to("/tasks?token=abc"), undefined, { declared: {}, ms: 0 });
    expect(receipt).toMatchObject({ ok: true, warnings: [expect.stringContaining("to /tasks,")] });
    expect(receipt.outcome).toBeUndefined();
  });

  test("is unknown without a check, for good, if it leads to a sign-in page", async () => {
    expect(await call(to("/login"), undefined, { declared: {}, ms: 0 })).toMatchObject({
      receipt: unknown,
      late: undefined,
    });
  });

  test("excuses the missing id of `creates` only if run has seen the redirect", async () => {
    const options = { declared: { creates: "task" }, isOptimistic: false };
    expect((await call({ ...SAVED, ...to("/tasks") }, OPEN, options)).receipt.ok).toBe(waits);
  });
});

describe.skipIf(version.startsWith("18")).each([
  ["no check", {}],
  ["a check", { expect: { desc: "Done", check: ({ record }) => record("1", "task").done } }],
])("a form action with %s", (_, declared) => {
  test.each([
    ["saves and redirects", { ...SAVED, ...to("/tasks") }, { ok: true }],
    ["is turned away", to("/login"), unknown],
  ])("that %s", async (_, headers, result) => {
    const agent = createTestAgent({ act });
    onTestFinished(() => vi.unstubAllGlobals());
    const fetch = vi.fn(() => agent.sleep(3_000).then(() => new Response(null, { headers })));
    vi.stubGlobal("fetch", fetch);
    function Form({ action }) {
      return (
        <form ref={useFormTool({ id: "save", desc: "Save.", ...declared })} action={action}>
          <input name="title" />
          <button>Save</button>
        </form>
      );
    }
    function Router() {
      const [hasLeft, leave] = useState(false);
      async function action() {
        await globalThis.fetch("/", { method: "POST" });
        startTransition(() => leave(true));
      }
      return hasLeft ? null : <Form action={action} />;
    }
    render(
      <AgentProvider executor={agent.executor}>
        <Router />
      </AgentProvider>,
    );
    expect(await agent.call("save", { title: "Tea" })).toMatchObject(result);
    await agent.advance(11_000);
    expect(agent.executor.calls()[0].late).toBeUndefined();
    expect(fetch).toHaveBeenCalledOnce();
  });
});
