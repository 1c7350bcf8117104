import { useState } from "react";
import { Devtools } from "surehand/devtools";
import { useAgentTool, useElementTool } from "surehand/react";
import { expect, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { mountLive } from "./mountLive.tsx";

const pane = page.getByRole("tabpanel");
const card = (name) => page.getByRole("listitem", { name, exact: true });
const button = (name) => page.getByRole("button", { name, exact: true });
const hasFocus = (locator) => locator.element().matches(":focus");

function Banner({ onDismiss }) {
  const ref = useElementTool({ id: "dismiss", desc: "Dismiss the banner." });
  return (
    <button ref={ref} onClick={onDismiss}>
      Got it
    </button>
  );
}

function App() {
  const [hasBanner, setHasBanner] = useState(true);
  const search = useElementTool({ id: "search", desc: "Search." });
  useAgentTool({ id: "ping", desc: "Ping.", kind: "read", run() {} });
  return (
    <>
      <input ref={search} aria-label="Search" />
      {hasBanner && <Banner onDismiss={() => setHasBanner(false)} />}
      <Devtools defaultOpen />
    </>
  );
}

async function callByKeyboard(executor, id) {
  const count = executor.calls().length;
  card(id).getByRole("button", { name: "Call" }).element().focus();
  await userEvent.keyboard("{Enter}");
  await expect.poll(() => executor.calls()[count]?.receipt?.ok).toBe(true);
}

test("the focus is back on Call after each call that fills in a field", async () => {
  const executor = mountLive(<App />);
  await page.getByRole("button", { name: /search$/ }).click();
  for (const text of ["a", "b", "c"]) {
    await card("search").getByRole("textbox").fill(text);
    await callByKeyboard(executor, "search");
    await expect.poll(() => hasFocus(button("Call"))).toBe(true);
  }
});

test("the focus stays in the panel when a call removes its own action", async () => {
  const executor = mountLive(<App />);
  await page.getByRole("button", { name: /dismiss$/ }).click();
  await callByKeyboard(executor, "dismiss");
  await expect.poll(() => hasFocus(pane)).toBe(true);
});

test("the focus stays in the panel when the live chart goes on to the next call", async () => {
  const executor = mountLive(<App />);
  await executor.call("ping");
  await page.getByRole("tab", { name: "Live chart" }).click();
  await button("Previous stage").click();
  await executor.call("ping");
  await expect.poll(() => hasFocus(pane)).toBe(true);
});

test("the focus stays in the panel on the way back from a call's diagnostics", async () => {
  await mountLive(<App />).call("ping");
  await page.getByRole("tab", { name: "Recent actions" }).click();
  await button("Diagnostics").click();
  await userEvent.keyboard("{Enter}");
  await expect.poll(() => hasFocus(pane)).toBe(true);
});
