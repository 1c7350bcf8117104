import { useState } from "react";
import { Assistant } from "surehand/assistant";
import { ConfirmPrompt } from "surehand/react";
import { expect, onTestFinished, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { byId, Tool } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";

function Login() {
  const [shown, setShown] = useState(false);
  return (
    <>
      <Tool as="input" id="secret" type={shown ? "text" : "password"} />
      <Tool id="show" onClick={() => setShown(true)}>
        Show
      </Tool>
    </>
  );
}

const reply = (...chunks) =>
  new Response(
    [{ type: "start-step" }, ...chunks].map((it) => `data: ${JSON.stringify(it)}\n\n`).join(""),
  );

inBothModes((mount) => {
  test("a password stays masked once it is shown", async () => {
    const { executor } = mount(<Login />);
    await executor.call("show");
    await executor.call("secret", { text: "hunter22" });
    expect([byId("secret").type, byId("secret").value]).toEqual(["text", "hunter22"]);
    expect(executor.calls()[1].actor.getSnapshot().context.args).toEqual({ text: "[masked]" });
  });

  test("a click refuses an argument that it would have to ignore", async () => {
    const { executor } = mount(<Tool as="input" type="checkbox" id="box" defaultChecked />);
    expect(await executor.call("box", { checked: true })).toMatchObject({
      ran: false,
      error: {
        code: "INVALID_PARAMS",
        message: expect.stringContaining("checked: there is no such argument"),
      },
    });
    expect(byId("box").checked).toBe(true);
  });

  test("a handler that throws fails the call", async () => {
    const keepFromRunner = (event) => event.preventDefault();
    addEventListener("error", keepFromRunner);
    onTestFinished(() => removeEventListener("error", keepFromRunner));
    const { executor } = mount(
      <Tool id="save" onClick={() => JSON.parse("{")}>
        Save
      </Tool>,
    );
    expect(await executor.call("save")).toMatchObject({
      ran: true,
      error: { code: "EXECUTION_FAILED", message: expect.stringContaining("JSON") },
    });
    // The runner logs the error that the browser reported.
    console.error.mockClear();
  });

  test("the prompt says who is asking", async () => {
    const { executor } = mount(
      <>
        <Tool id="wipe" tool={{ kind: "danger" }}>
          Wipe
        </Tool>
        <ConfirmPrompt />
      </>,
    );
    void executor.call("wipe", {}, { caller: "webmcp" });
    await expect
      .element(page.getByRole("alertdialog"))
      .toHaveTextContent("Asked by the browser's agent");
    executor.dispose();
  });

  test("after a fill, the person's next words go to the chat and not into the app", async () => {
    const fill = {
      type: "tool-input-available",
      toolCallId: "1",
      toolName: "name",
      input: { text: "abc" },
      dynamic: true,
    };
    const replies = [
      reply(fill, { type: "finish", finishReason: "tool-calls" }),
      reply({ type: "finish", finishReason: "stop" }),
    ];
    mount(
      <>
        <Tool as="input" id="name" />
        <Assistant api="/chat" defaultOpen fetch={async () => replies.shift()} />
      </>,
    );
    const message = page.getByRole("textbox", { name: "Message" });
    await message.fill("Fill it");
    await userEvent.keyboard("{Enter}");
    await expect.poll(() => replies.length).toBe(0);
    await expect.element(page.getByRole("button", { name: "Stop" })).not.toBeInTheDocument();

    await userEvent.keyboard("thanks");
    expect([byId("name").value, message.element().value]).toEqual(["abc", "thanks"]);
  });
});
