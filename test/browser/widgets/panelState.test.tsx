import Dialog from "@mui/material/Dialog";
import { Modal } from "antd";
import { useLayoutEffect, useRef, useState } from "react";
import { Assistant } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { useAgentTool } from "surehand/react";
import { describe, expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { RadixModal } from "./modals.tsx";
import { mountLive } from "./mountLive.tsx";

function Native({ open, children }) {
  const ref = useRef(null);
  useLayoutEffect(() => (open ? ref.current.showModal() : ref.current.close()), [open]);
  return <dialog ref={ref}>{children}</dialog>;
}

const NATIVE = [
  ["a native dialog", Native],
  [
    "a native dialog that unmounts while open",
    ({ open, ...rest }) => open && <Native open {...rest} />,
  ],
];
const DIALOGS = [
  ...NATIVE,
  ["a Radix dialog", RadixModal],
  ["an MUI dialog", (props) => <Dialog transitionDuration={0} {...props} />],
  ["an Ant Design dialog", (props) => <Modal transitionName="" maskTransitionName="" {...props} />],
];

const messages = Array.from({ length: 40 }, (_, index) => ({
  id: `m${index}`,
  role: index % 2 ? "assistant" : "user",
  parts: [{ type: "text", text: `Message ${index}` }],
}));

function Action({ id }) {
  useAgentTool({ id, desc: "Do it.", run() {} });
  return null;
}

function mountApp(Box, panel) {
  const app = {};
  function App() {
    const [open, setOpen] = useState(false);
    useLayoutEffect(() => void (app.setOpen = setOpen), []);
    return (
      <>
        <button>Opener</button>
        <Box open={open}>
          <button>Inside</button>
        </Box>
        {Array.from({ length: 40 }, (_, index) => (
          <Action key={index} id={`action_${index}`} />
        ))}
      </>
    );
  }
  mountLive(
    <>
      <App />
      {panel}
    </>,
  );
  return async function setOpen(open) {
    app.setOpen(open);
    const isShown = () => page.getByText("Inside").query()?.checkVisibility() ?? false;
    await expect.poll(isShown).toBe(open);
    await twoFrames();
  };
}

async function twoFrames() {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
}

const chat = <Assistant api="/chat" defaultOpen messages={messages} />;
const composer = page.getByRole("textbox", { name: "Message" });

describe.each(DIALOGS)("when %s opens and closes", (_, Box) => {
  test("the chat keeps its place, its half-typed text and its caret", async () => {
    const setOpen = mountApp(Box, chat);
    await composer.click();
    await userEvent.keyboard("Ship it{ArrowLeft}{ArrowLeft}");
    const [log, field] = [page.getByRole("log").element(), composer.element()];
    log.scrollTop = 300;
    for (const open of [true, false]) {
      await setOpen(open);
      expect([log.scrollTop, field.value, field.selectionStart]).toEqual([300, "Ship it", 5]);
    }
    await expect.element(composer).toHaveFocus();
  });

  test("the devtools keep their place and their open details", async () => {
    const setOpen = mountApp(Box, <Devtools defaultOpen defaultTab="model" />);
    await page.getByText("action_0").click();
    const pane = page.getByRole("tabpanel").element();
    for (const [open, top] of [
      [true, 200],
      [false, 350],
    ]) {
      pane.scrollTop = top;
      await twoFrames();
      await setOpen(open);
      expect([pane.scrollTop, pane.querySelector("details").open]).toEqual([top, true]);
    }
  });

  test("a person who types in the chat when it closes goes on typing there", async () => {
    const setOpen = mountApp(Box, chat);
    await page.getByText("Opener").click();
    await setOpen(true);
    await composer.click();
    await userEvent.keyboard("Ship{ArrowLeft}");
    await setOpen(false);
    await userEvent.keyboard("!");
    await expect.element(composer).toHaveValue("Shi!p");
  });

  test("a chat that the person has left does not take the focus", async () => {
    const setOpen = mountApp(Box, chat);
    await composer.click();
    await page.getByText("Opener").click();
    await setOpen(true);
    await setOpen(false);
    await expect.element(composer).not.toHaveFocus();
  });
});
