// @vitest-environment jsdom
import { fireEvent, screen } from "@testing-library/react";
import { useAgentTool, useCalls, useConfirmation } from "surehand/react";
import { expect, test } from "vitest";
import { deferred, inBothModes, refusal } from "./harness.tsx";

const WIPE = { id: "wipe", description: "Wipe." };

function Wipe({ run = () => "wiped", kind = "danger" }) {
  useAgentTool({ id: "wipe", desc: "Wipe.", kind, run });
  return null;
}

function Prompt({ name }) {
  const request = useConfirmation();
  return request && <button onClick={() => request.approve()}>{name}</button>;
}

const prompts = (...names) => [
  <Wipe key="wipe" />,
  ...names.map((name) => <Prompt key={name} name={name} />),
];

inBothModes((mount) => {
  test("useCalls follows live calls, and keeps the recent ones", async () => {
    function Calls() {
      return useCalls()
        .map(({ callId, timeline }) => `${callId} ${timeline.at(-1).state}`)
        .join(", ");
    }
    const reply = deferred();
    const { executor } = mount(
      <>
        <Wipe kind="write" run={() => reply.promise} />
        <Calls />
      </>,
      { limits: { history: 2 } },
    );

    void executor.call("wipe", {}, { callId: "a" });
    void executor.call("missing", {}, { callId: "b" });
    expect(await screen.findByText("a run, b queued")).toBeTruthy();
    reply.resolve();
    expect(await screen.findByText("a succeeded, b failed")).toBeTruthy();
    void executor.call("wipe", {}, { callId: "c" });
    expect(await screen.findByText("b failed, c succeeded")).toBeTruthy();
  });

  test("useConfirmation gives the open request until it is answered", async () => {
    const { executor, container } = mount(prompts("Mine"));
    expect(container.textContent).toBe("");
    const receipt = executor.call("wipe");
    fireEvent.click(await screen.findByText("Mine"));
    expect((await receipt).data).toBe("wiped");
    expect(container.textContent).toBe("");
  });

  test("the prompt mounted last asks, and the other takes over when it leaves", async () => {
    const { executor, container, rerender } = mount(prompts("First", "Last"));
    const receipt = executor.call("wipe");
    await screen.findByText("Last");
    expect(container.textContent).toBe("Last");

    rerender(prompts("First"));
    fireEvent.click(screen.getByText("First"));
    expect((await receipt).data).toBe("wiped");
  });

  test("a prompt that replaces another keeps the request open", async () => {
    const { executor, rerender } = mount(prompts("Old"));
    const receipt = executor.call("wipe");
    await screen.findByText("Old");
    rerender(prompts("New"));
    fireEvent.click(await screen.findByText("New"));
    expect((await receipt).data).toBe("wiped");
  });

  test("with no prompt mounted, a dangerous call is denied at once", async () => {
    const { executor } = mount(prompts());
    expect(await executor.call("wipe")).toEqual(
      refusal(WIPE, "PERMISSION_DENIED", "<ConfirmPrompt />"),
    );
  });
});
