import { useState } from "react";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { useElementTool } from "surehand/react";
import { expect, test } from "vitest";
import { page } from "vitest/browser";
import { mountLive } from "./mountLive.tsx";

function Orders() {
  const [isExpanded, setExpanded] = useState(false);
  const more = useElementTool({ id: "toggle_more", desc: "Show or hide more." });
  return (
    <main
      style={{ display: "flex", flexWrap: "wrap", gap: 12, justifyContent: "end", padding: 12 }}
    >
      <button ref={more} onClick={() => setExpanded(!isExpanded)}>
        More
      </button>
      <button id="export">{"<b>Export</b>"}</button>
      {isExpanded && <input id="note" aria-label="Note" />}
    </main>
  );
}

const outlined = () =>
  document
    .getAnimations()
    .filter(({ id }) => id === "surehand-mark")
    .map(({ effect }) => effect.target.id)
    .toSorted((a, b) => a.localeCompare(b));
const listed = () =>
  page
    .getByRole("tabpanel")
    .getByRole("button")
    .elements()
    .map((it) => it.textContent);

test.each(["en", "zh"])(
  "the undeclared controls are listed and outlined while the tab is open (%s)",
  async (language) => {
    const labels = devtoolsLabels[language];

    const executor = mountLive(
      <>
        <Orders />
        <Devtools labels={labels} defaultOpen />
      </>,
    );
    const tab = page.getByRole("tab", { name: labels.undeclared });
    await expect.element(tab).toBeVisible();
    expect(outlined()).toEqual([]);

    await tab.click();
    await expect.poll(listed).toEqual(['button#export "<b>Export</b>"']);
    await expect.poll(outlined).toEqual(["export"]);

    await executor.call("toggle_more");
    await expect.element(page.getByText(labels.undeclaredCount(2))).toBeVisible();
    await expect.poll(outlined).toEqual(["export", "note"]);

    await page.getByRole("button", { name: labels.close }).click();
    await expect.poll(outlined).toEqual([]);
  },
);
