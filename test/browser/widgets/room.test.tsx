import { Assistant } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { page, userEvent } from "vitest/browser";
import { byId } from "../../dom/tools.tsx";
import { inBothModes } from "../../react/harness.tsx";

const button = (name) => page.getByRole("button", { name, exact: true });
const rows = Array.from({ length: 40 }, (_, index) => (
  <div key={index} style={{ display: "flex", justifyContent: "space-between", height: 40 }}>
    <button>Open</button>
    <button id={`row${index}`}>Delete</button>
  </div>
));

function isUncovered(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  const hit = element.getRootNode().elementFromPoint(left + width / 2, top + height / 2);
  return element.contains(hit);
}

afterAll(() => page.viewport(1000, 700));

inBothModes((mount) => {
  async function open(width, app) {
    await page.viewport(width, 700);
    onTestFinished(() => scrollTo(0, 0));
    const mounted = mount(
      <>
        {app}
        <Devtools />
        <Assistant api="/chat" />
      </>,
    );
    await button("Assistant").click();
    return mounted;
  }

  describe.each([390, 1000])("at %i px, with the assistant open", (width) => {
    test.each([
      ["an ordinary page", ""],
      ["a page that overflows its body", "html, body { height: 100% }"],
      ["a page that is wider than the window", "#app { width: 1500px }"],
    ])("the end of %s scrolls clear of the panel", async (_, css) => {
      await open(
        width,
        <div id="app">
          <style>{css}</style>
          {rows}
        </div>,
      );
      scrollTo(1e4, 1e4);
      await expect.poll(() => isUncovered(byId("row39"))).toBe(true);
    });

    test("a control that takes the focus is not under the panel", async () => {
      await open(width, rows);
      byId("row7").focus();
      for (let tabs = 0; tabs < 6; tabs++) {
        await userEvent.tab();
        expect(isUncovered(document.activeElement)).toBe(true);
      }
    });

    test("moving the panel shows a control that is fixed under it", async () => {
      await open(
        width,
        <button id="fixed" style={{ position: "fixed", right: 40, bottom: 90 }}>
          Add
        </button>,
      );
      expect(isUncovered(byId("fixed"))).toBe(false);
      await button("Move to the other side").click();
      expect([byId("fixed"), button("Surehand devtools").element()].map(isUncovered)).toEqual([
        true,
        true,
      ]);
    });

    test("the devtools' button shows, and its panel takes the assistant's place", async () => {
      await open(width, rows);
      expect(isUncovered(button("Surehand devtools").element())).toBe(true);
      await button("Surehand devtools").click();
      expect(isUncovered(button("Assistant").element())).toBe(true);
    });
  });

  test.each([
    ["an ordinary page", ""],
    ["a page that overflows its body", "html, body { height: 100% }"],
    ["a page as tall as the window", "body { margin: 0 } #app { height: 100vh; overflow: auto }"],
  ])("the end of %s scrolls clear of a closed panel's button", async (_, css) => {
    await open(
      1000,
      <div id="app">
        <style>{css}</style>
        {rows}
      </div>,
    );
    await button("Close the assistant").click();
    byId("app").scrollTo(0, 1e4);
    scrollTo(0, 1e4);
    await expect
      .poll(() => [byId("row39").previousSibling, byId("row39")].map(isUncovered))
      .toEqual([true, true]);
  });

  test.each([
    ["body { margin: 0 } #app { height: 100vh; overflow: auto }"],
    ["html, body, body > div, #app { height: 100%; margin: 0; overflow: auto }"],
  ])("closed panels do not make a page as tall as the window scroll: %s", async (css) => {
    await open(
      1000,
      <div id="app">
        <style>{css}</style>
        {rows}
      </div>,
    );
    await button("Close the assistant").click();
    scrollTo(0, 1e4);
    expect(scrollY).toBe(0);
  });

  test.each([390, 1000])(
    "at %i px, the buttons step aside for a fixed bar, and return when it goes",
    async (width) => {
      await open(width, rows);
      await button("Close the assistant").click();
      const launchers = ["Surehand devtools", "Assistant"].map((name) => button(name).element());
      const tops = () => launchers.map((it) => it.getBoundingClientRect().top);
      const atHome = tops();

      const bar = document.createElement("nav");
      bar.style.cssText = "position: fixed; inset: auto 0 0; height: 60px; display: flex";
      bar.innerHTML = '<button style="flex: 1">Tab</button>'.repeat(8);
      onTestFinished(() => bar.remove());
      document.body.append(bar);
      await expect.poll(() => [...bar.children, ...launchers].every(isUncovered)).toBe(true);

      bar.remove();
      await expect.poll(tops).toEqual(atHome);
    },
  );

  test("a button moves along the foot of the window when a fixed rail fills its edge", async () => {
    await open(
      1000,
      <nav id="rail" style={{ position: "fixed", inset: "0 auto 0 0", display: "grid", width: 90 }}>
        {rows.slice(0, 14).map((_, index) => (
          <button key={index}>Section</button>
        ))}
      </nav>,
    );
    await expect.poll(() => [...byId("rail").children].every(isUncovered)).toBe(true);
    expect(isUncovered(button("Surehand devtools").element())).toBe(true);
  });

  test("a wide window holds both panels, and closing them restores the page", async () => {
    const { unmount } = await open(1300, rows);
    await button("Surehand devtools").click();
    await expect.element(page.getByRole("log")).toBeVisible();
    expect([byId("row0").previousSibling, byId("row0")].map(isUncovered)).toEqual([true, true]);
    expect(document.documentElement.scrollWidth).toBe(document.documentElement.clientWidth);
    unmount();
    expect(getComputedStyle(document.documentElement).padding).toBe("0px");
    expect(document.adoptedStyleSheets).toEqual([]);
  });
});
