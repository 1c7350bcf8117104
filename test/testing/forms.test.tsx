// @vitest-environment jsdom
import { act, render } from "@testing-library/react";
import { useState } from "react";
import { AgentProvider, useFormTool } from "surehand/react";
import { createTestAgent } from "surehand/testing";
import { expect, onTestFinished, test, vi } from "vitest";

function Form({ hasExpect, save }) {
  const [name, setName] = useState();
  const ref = useFormTool({
    id: "rename",
    desc: "Rename.",
    ...(hasExpect && { expect: { desc: "It is saved", check: () => name === "Ada" } }),
  });
  async function submit(event) {
    event.preventDefault();
    const given = new FormData(event.target).get("name");
    await save();
    setName(given);
  }
  return (
    <form ref={ref} onSubmit={submit}>
      <input name="name" />
      <button>Save</button>
    </form>
  );
}

test.each([
  [true, "real"],
  [false, "real"],
  [false, "fake"],
])(
  "a form tool succeeds under the test agent (expect: %s, %s timers)",
  async (hasExpect, timers) => {
    if (timers === "fake") vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    onTestFinished(() => void vi.useRealTimers());
    const agent = createTestAgent({
      act,
      ...(timers === "fake" && { advanceTimers: vi.advanceTimersByTime }),
    });
    render(
      <AgentProvider executor={agent.executor}>
        <Form hasExpect={hasExpect} save={() => agent.sleep(100)} />
      </AgentProvider>,
    );
    expect(await agent.call("rename", { name: "Ada" })).toMatchObject({ ok: true });
  },
);
