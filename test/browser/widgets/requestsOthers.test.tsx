import { Assistant } from "surehand/assistant";
import { describe, expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { openApp, PATIENCE } from "./requests/app.tsx";
import { CLIENTS } from "./requests/clients.ts";

// The person and the assistant send requests of their own while a call is live.

/** Starts a write whose `run` lasts until the returned function is called. */
function startSlowCall(executor) {
  let end;
  const ended = new Promise((resolve) => (end = resolve));
  executor.register({ id: "slow", desc: "Take a while.", run: () => ended });
  const receipt = executor.call("slow");
  return () => {
    end();
    return receipt;
  };
}

function expectUntouched(receipt) {
  expect([receipt.ok, receipt.outcome]).toEqual([true, undefined]);
  expect(JSON.stringify(receipt)).not.toContain("/api/");
}

const tick = (name) => page.getByRole("checkbox", { name }).click();
const timeouts = { outcome: 200 };

describe.each([422, "drop", "hang"])("a request that gets the answer %s", (answer) => {
  test.each(["fetch", "TanStack Query"])(
    "is not the call's if the person's click sent it through %s during the run",
    async (client) => {
      const plan = { "PATCH /tasks/2": [answer] };
      const { executor, server } = await openApp(CLIENTS[client], plan, { timeouts });
      const end = startSlowCall(executor);
      await tick("Task 2");
      await expect.poll(server.received, PATIENCE).toContain("PATCH /tasks/2");
      expectUntouched(await end());
    },
  );

  test("is not the call's if the person's click sent it while the call waited", async () => {
    const plan = { "PATCH /tasks/1": ["hang"], "PATCH /tasks/2": [answer] };
    const { finish, server } = await openApp(CLIENTS.fetch, plan);
    const receipt = finish();
    await tick("Task 2");
    await expect.poll(server.received, PATIENCE).toContain("PATCH /tasks/2");
    await server.release("accept");
    expect(await receipt).toMatchObject({ ok: true, outcome: "confirmed" });
  });

  async function withToken(...request) {
    await new Promise((resolve) => setTimeout(resolve));
    return fetch(...request);
  }

  test.each([
    ["the page's fetch", undefined],
    ["a fetch that first waits for a token", withToken],
  ])("is not the call's if the assistant sent it through %s", async (_, send) => {
    const beside = ({ path }) => <Assistant api={`${path}/chat`} fetch={send} defaultOpen />;
    const options = { beside, timeouts, onError() {} };
    const { executor, server } = await openApp(CLIENTS.fetch, { "POST /chat": [answer] }, options);
    await page.getByLabelText("Message", { exact: true }).fill("Hello");
    const end = startSlowCall(executor);
    await userEvent.keyboard("{Enter}");
    await expect.poll(server.received, PATIENCE).toContain("POST /chat");
    expectUntouched(await end());
  });
});
