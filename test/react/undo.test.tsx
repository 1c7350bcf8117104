// @vitest-environment jsdom
import { useEffect, useState, version } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { expect, onTestFinished, test, vi } from "vitest";

/** Outside `act`, so that an edit stays uncommitted until React's next task, as a socket's would. */
function showDeal(policy) {
  vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", false);
  const app = { executor: createExecutor() };
  function Deal() {
    const [deal, setDeal] = useState({ id: "1", stage: "open", note: "" });
    const edit = (values) => setDeal((old) => ({ ...old, ...values }));
    useEffect(() => void Object.assign(app, { deal, edit }));
    useRecords([deal], { fields: ({ stage, note }) => ({ stage, note }) });
    useAgentTool({
      id: "win",
      desc: "Win a deal.",
      forRecords: true,
      run: () => edit({ stage: "won" }),
      undo: { run: ({ fields }) => edit(fields) },
    });
    return null;
  }
  const root = createRoot(document.createElement("div"));
  onTestFinished(() => (root.unmount(), void vi.unstubAllGlobals()));
  flushSync(() =>
    root.render(
      <AgentProvider executor={app.executor} policy={policy}>
        <Deal />
      </AgentProvider>,
    ),
  );
  return app;
}

test.skipIf(version.startsWith("18."))(
  "the policy judges the row as the pending updates leave it",
  async () => {
    const app = showDeal(({ record }) => (record.note === "Locked" ? { deny: "Locked" } : "allow"));
    app.edit({ note: "Locked" });
    expect(await app.executor.call("win", { record: "1" })).toMatchObject({
      ran: false,
      error: { code: "PERMISSION_DENIED" },
    });
  },
);

// React 18 does not render a pending update early.
test.skipIf(version.startsWith("18.")).each(["call", "undo"])(
  "an undo keeps an edit that was uncommitted at the %s",
  async (when) => {
    const app = showDeal();
    if (when === "call") app.edit({ note: "Theirs" });
    const { undo } = await app.executor.call("win", { record: "1" });
    if (when === "undo") app.edit({ note: "Theirs" });
    expect((await app.executor.undo(undo)).ok).toBe(true);
    expect(app.deal).toEqual({ id: "1", stage: "open", note: "Theirs" });
  },
);
