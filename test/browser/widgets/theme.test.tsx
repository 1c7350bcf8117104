import { Assistant } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { ConfirmPrompt, useAgentTool } from "surehand/react";
import { describe, expect, onTestFinished, test } from "vitest";
import { page } from "vitest/browser";
import { byId, Tool } from "../../dom/tools.tsx";
import { mountLive } from "./mountLive.tsx";

const button = (name) => page.getByRole("button", { name, exact: true });
const styleOf = (locator) => getComputedStyle(locator.element());
const prompt = page.getByRole("alertdialog");

function setTheme(variables) {
  for (const [name, value] of Object.entries(variables))
    document.documentElement.style.setProperty(`--surehand-${name}`, value);
  onTestFinished(() => document.documentElement.removeAttribute("style"));
}

const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

function rgbOf(color) {
  canvas.clearRect(0, 0, 1, 1);
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  return [...canvas.getImageData(0, 0, 1, 1).data].slice(0, 3);
}

/** As WCAG 2 defines it. */
function contrastOf(...colors) {
  const luminances = colors.map((color) => {
    const [r, g, b] = rgbOf(color)
      .map((it) => it / 255)
      .map((it) => (it <= 0.04045 ? it / 12.92 : ((it + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  });
  return Math.max(...luminances) / Math.min(...luminances);
}

function App() {
  useAgentTool({
    id: "sign",
    desc: "Sign.",
    handoff: "Sign the form.",
    expect: { desc: "It is signed", check: () => false },
  });
  return (
    <>
      <Tool id="save" tool={{ confirm: "always" }}>
        Save
      </Tool>
      <ConfirmPrompt />
      <Assistant api="/chat" defaultOpen />
      <Devtools defaultTab="recent" />
    </>
  );
}

async function ask(id) {
  await page.viewport(1400, 700);
  onTestFinished(() => page.viewport(1000, 700));
  const executor = mountLive(<App />);
  await button("Surehand devtools").click();
  void executor.call(id);
  await expect.element(prompt).toBeVisible();
}

describe.each(["light", "dark"])("in the %s scheme", (scheme) => {
  test("the accent reaches the prompt, the chat and the outline", async () => {
    setTheme({ "color-scheme": scheme, accent: "#0f766e" });
    await ask("save");
    const colors = [
      styleOf(button("Approve")).backgroundColor,
      styleOf(button("Send")).backgroundColor,
      getComputedStyle(byId("save")).outlineColor,
    ];
    expect(colors.map(rgbOf)).toEqual(colors.map(() => [15, 118, 110]));
  });

  test("text on any accent, and text in it, has a contrast of 4.5", async () => {
    setTheme({ "color-scheme": scheme });
    await ask("save");
    const levels = [0, 64, 118, 170, 255];
    const accents = [
      ...levels.flatMap((r) => levels.flatMap((g) => levels.map((b) => `rgb(${r} ${g} ${b})`))),
      "oklch(0.7 0.3 145)",
      "rgb(0 0 255 / 0.2)",
      "light-dark(navy, yellow)",
    ];
    const [approve, link, pane] = [button("Approve"), button("Diagnostics"), prompt].map(styleOf);
    const links = new Set();
    const unreadable = accents.filter((accent) => {
      setTheme({ accent });
      links.add(link.color);
      return (
        contrastOf(approve.color, approve.backgroundColor) < 4.5 ||
        contrastOf(link.color, pane.backgroundColor) < 4.5
      );
    });
    expect(unreadable).toEqual([]);
    expect(links.size).toBeGreaterThan(100);
  });
});

test.each([
  ["save", "0", "0px", "0px"],
  ["sign", "4px", "4px", "7px"],
  ["save", "999px", "16px", "22px"],
])(
  "asking about %s with a radius of %s, the font and the corners follow",
  async (id, radius, control, box) => {
    setTheme({ font: "Georgia, serif", radius });
    await ask(id);
    const panels = ["Assistant", "Surehand devtools"].map((name) =>
      page.getByRole("complementary", { name }),
    );
    for (const it of [prompt, ...panels])
      expect(styleOf(it)).toMatchObject({ fontFamily: "Georgia, serif", borderTopLeftRadius: box });
    expect(styleOf(button("Send")).borderTopLeftRadius).toBe(control);
  },
);
