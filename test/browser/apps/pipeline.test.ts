import { expect, test } from "vitest";
import { serve } from "./harness.ts";

const app = serve("start:pipeline", { fromSource: true });

const CHECKS = "queued lookup validate policy";

test.each([
  ["Success", "ok", `${CHECKS} run awaitExpect diff succeeded`, {}],
  [
    "Slow success",
    "ok",
    `${CHECKS} run awaitExpect diff succeeded`,
    { pauses: "awaitExpect", wait: 1_500 },
  ],
  ["Invalid arguments", "INVALID_PARAMS", "queued lookup validate failed", {}],
  ["Denied", "PERMISSION_DENIED", `${CHECKS} failed`, {}],
  [
    "Declined",
    "CONFIRMATION_DECLINED",
    `${CHECKS} confirm failed`,
    { pauses: "confirm", press: "Decline" },
  ],
  [
    "Confirmation time-out",
    "CONFIRMATION_TIMEOUT",
    `${CHECKS} confirm failed`,
    { pauses: "confirm", wait: 10_000 },
  ],
  ["Hung run", "EXECUTION_TIMEOUT", `${CHECKS} run diff failed`, { pauses: "run", wait: 3_000 }],
  [
    "Failed expectation",
    "EXPECTATION_FAILED",
    `${CHECKS} run awaitExpect diff failed`,
    { pauses: "awaitExpect", wait: 3_300 },
  ],
  [
    "Stale approval",
    "APPROVAL_STALE",
    `${CHECKS} confirm lookup failed`,
    { pauses: "confirm", wait: 10, press: "Approve" },
  ],
  ["Cancelled", "CANCELLED", `${CHECKS} run diff failed`, { pauses: "run", wait: 1_000 }],
  [
    "Rejected outcome",
    "OUTCOME_FAILED",
    `${CHECKS} run awaitExpect diff failed`,
    { pauses: "diff", wait: 1_500 },
  ],
  [
    "Late result",
    "OUTCOME_UNKNOWN",
    `${CHECKS} run awaitExpect diff failed`,
    { pauses: "diff", wait: 3_000 },
  ],
])(
  "%s ends in %s, and the chart shows the way",
  async (name, outcome, path, { pauses, wait, press }) => {
    const page = await app.open();
    const card = page.getByRole("listitem", { name, exact: true });
    await card.waitFor();
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);

    await card.getByRole("button").click();
    if (pauses) await page.locator(`[data-state="${pauses}"][data-status="lit"]`).waitFor();
    if (wait) await page.clock.runFor(wait);
    if (press) await page.getByRole("button", { name: press, exact: true }).click();

    await expect.poll(() => card.getByRole("status").innerText()).toBe(outcome);
    expect(await page.getByRole("img").getAttribute("aria-label")).toBe(
      `Live chart: ${path.replaceAll(" ", " → ")}`,
    );
  },
);

test("a Chinese browser gets the page, the prompt and the devtools in Chinese", async () => {
  const page = await app.open("/", { locale: "zh-CN" });
  await page.getByRole("button", { name: "索要验证码" }).click();
  await page.getByRole("tab", { name: "实时状态图" }).waitFor();
  expect(await page.getByRole("alertdialog").innerText()).toMatch(/^[^a-z]+$/i);
});
