// @vitest-environment jsdom
import { act, fireEvent, render, screen } from "@testing-library/react";
import { startTransition, useState } from "react";
import { AgentProvider, ConfirmPrompt, useAgentTool, useCalls, useExecutor } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { inBothModes } from "../react/harness.tsx";
import { failedAfterRun, refused, succeeded } from "../support/receipts.ts";

function Saver({ save, ...fields }) {
  const [saved, setSaved] = useState(false);
  const executor = useExecutor();
  // Renders at each state of each call, so any step outside `act` draws a warning.
  useCalls();
  useAgentTool({
    id: "save",
    desc: "save",
    run: () => save(() => setSaved(true)),
    expect: { desc: "Saved", check: () => saved },
    ...fields,
  });
  return <button onClick={() => void executor.call("save")}>{saved ? "Saved" : "Save"}</button>;
}

const SAVED = succeeded("save", { expect: "Saved" });

// Fake timers come first: React keeps the timer function that its first `act` finds.
describe.each(["fake", "real"])("with %s timers", (timers) => {
  if (timers === "fake") beforeEach(() => void vi.useFakeTimers());
  afterEach(() => void vi.useRealTimers());

  inBothModes((_, Mode) => {
    function mount(ui, options) {
      const agent = createTestAgent({ act, ...options });
      render(
        <Mode>
          <AgentProvider executor={agent.executor}>{ui}</AgentProvider>
        </Mode>,
      );
      return { agent, endedAt: () => agent.executor.calls().at(-1).timeline.at(-1).at };
    }

    test.each([
      ["at once", (set) => set()],
      ["in a transition", (set) => startTransition(set)],
      ["after a promise", (set) => Promise.resolve().then(set)],
      ["in a transition after a promise", (set) => Promise.resolve(set).then(startTransition)],
    ])("state that is set %s is seen with no time passing", async (_, save) => {
      const { agent, endedAt } = mount(<Saver save={save} />);
      expect([await agent.call("save"), endedAt()]).toEqual([SAVED, 0]);
    });

    test("a promise that is not kept times out", async () => {
      const { agent, endedAt } = mount(<Saver save={() => {}} />);
      const cause =
        'The action ran, but "Saved" was not seen to hold. The wait ended after 2000 ms.';
      expect(await agent.call("save")).toEqual(failedAfterRun("save", "EXPECTATION_FAILED", cause));
      expect(endedAt()).toBe(2_000);
    });

    test("a slow update is seen when it lands", async () => {
      const { agent, endedAt } = mount(<Saver save={(set) => void agent.sleep(730).then(set)} />);
      expect([await agent.call("save"), endedAt()]).toEqual([SAVED, 730]);
    });

    test("calls at the same time share one act", async () => {
      const { agent } = mount(<Saver save={(set) => set()} />);
      expect(await Promise.all([agent.call("save"), agent.call("save")])).toEqual([
        SAVED,
        { ...SAVED, warnings: [expect.stringContaining("already held")] },
      ]);
    });

    test("a call that the app makes can be followed", async () => {
      const { agent } = mount(<Saver save={(set) => set()} kind="danger" />);
      fireEvent.click(screen.getByText("Save"));
      agent.answer("approve");
      expect(await agent.lastCall().finish()).toEqual(SAVED);
    });

    describe("with the app's prompt on the page", () => {
      const save = vi.fn((set) => set());
      beforeEach(() => void save.mockClear());
      const page = (
        <>
          <Saver save={save} kind="danger" />
          <ConfirmPrompt />
        </>
      );

      test("a scripted answer closes it", async () => {
        const { agent } = mount(page);
        const call = await agent.start("save");
        expect(screen.queryByText("Approve")).not.toBeNull();
        agent.answer("decline");
        expect(await call.finish()).toEqual(
          refused("save", "CONFIRMATION_DECLINED", "The person declined."),
        );
        expect(screen.queryByText("Approve")).toBeNull();
        expect(save).not.toHaveBeenCalled();
      });

      test("a click answers it", async () => {
        const call = await mount(page).agent.start("save");
        fireEvent.click(screen.getByText("Approve"));
        expect(await call.finish()).toEqual(SAVED);
      });
    });
  });
});
