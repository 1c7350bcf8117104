import { startTransition, useDeferredValue, useEffect, useOptimistic, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { AgentProvider, useAgentState, useAgentTool } from "surehand/react";
import { expect, onTestFinished, test } from "vitest";

const pause = () => new Promise((resolve) => setTimeout(resolve, 30));

function Saver({ run, derive }) {
  const [status, setStatus] = useState("draft");
  const [shown, setOptimistic] = useOptimistic(status);
  useAgentState("deferred", useDeferredValue(derive === "deferred" && status));
  useEffect(() => {
    // oxlint-disable-next-line react/set-state-in-effect -- apps do this, and it must be seen
    if (derive === "rejected in an effect" && status === "saved") setStatus("rejected");
  }, [derive, status]);
  useAgentTool({
    id: "save",
    desc: "Save.",
    run: () => void run(setStatus, setOptimistic),
    expect: { desc: "Saved", check: () => shown === "saved", timeout: 200 },
  });
  return null;
}

function save(props) {
  const executor = createExecutor({ timeouts: { settle: 5_000 } });
  const root = createRoot(document.createElement("div"));
  onTestFinished(() => root.unmount());
  flushSync(() =>
    root.render(
      <AgentProvider executor={executor}>
        <Saver run={(set) => set("saved")} {...props} />
      </AgentProvider>,
    ),
  );
  return executor.call("save");
}

test.each([
  ["a transition", (set) => startTransition(() => set("rejected"))],
  ["an async action", (set) => startTransition(() => pause().then(() => set("rejected")))],
  [
    "a long chain of promises",
    async (set) => {
      for (let i = 0; i < 1_000; i++) await Promise.resolve();
      set("rejected");
    },
  ],
])("a state that %s takes back is no success", async (_, takeBack) => {
  const receipt = await save({ run: (set) => (set("saved"), takeBack(set)) });
  expect(receipt.error?.code).toBe("EXPECTATION_FAILED");
});

test("a state that an effect takes back is no success", async () => {
  expect((await save({ derive: "rejected in an effect" })).error?.code).toBe("EXPECTATION_FAILED");
});

test("an optimistic state that React reverts is no success", async () => {
  const run = (_, setOptimistic) => startTransition(() => (setOptimistic("saved"), pause()));
  expect((await save({ run })).error?.code).toBe("EXPECTATION_FAILED");
});

test("a deferred value is in the diff", async () => {
  const { changed } = await save({ derive: "deferred" });
  expect(changed.state).toEqual([{ key: "deferred", from: "draft", to: "saved" }]);
});
