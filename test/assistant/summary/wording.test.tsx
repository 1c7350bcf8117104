// @vitest-environment jsdom
import { act, screen } from "@testing-library/react";
import { assistantLabels } from "surehand/assistant";
import { afterEach, expect, onTestFinished, test, vi } from "vitest";
import { warnOfUnsaved } from "../../../machines/warnings.ts";
import { isInDoubt } from "../../../src/assistant/summary/summarize.ts";
import { hostOf } from "../../../src/core/host.ts";
import { deferred } from "../../react/harness.tsx";
import { click, endsWith, say, until } from "../chatting.tsx";
import { set } from "./shop.tsx";
import { rows, shown, startTurn, turn } from "./turns.tsx";

afterEach(() => localStorage.clear());

const NOT_RUN = "Set the status · Order 1 | Not run: Not allowed";
const RPC = "/api/rpc";
const never = () => new Promise(() => {});

test.for([
  [
    "a policy's own reason is shown",
    () => ({ deny: "Read-only account" }),
    "Set the status · Order 1 | Not allowed: Read-only account",
  ],
  ["the error of a broken policy is not shown", () => JSON.parse("{"), NOT_RUN],
])("%s", async ([, decide, line]) => {
  const chat = await turn([], {}, { later: [{ calls: [set("o1", "shipped")] }, "Sorry."] });
  const policy = ({ action }) => (action.kind === "read" ? "allow" : decide());
  hostOf(chat.executor).page.policies.add(policy);
  say("Ship it");
  await endsWith("Sorry.");
  expect(shown()["Not done"]).toEqual([line]);
  expect(rows()[0].includes("Read-only account")).toBe(line !== NOT_RUN);
});

test("a refused request that may not have been the save is not called a rejection", async () => {
  const { fetch: real } = globalThis;
  const { promise: answer, resolve } = deferred();
  vi.stubGlobal("fetch", (url, init) => (url === RPC ? answer : real(url, init)));
  onTestFinished(() => vi.unstubAllGlobals());
  const before = () => void fetch(RPC, { method: "POST" });
  const chat = await startTurn([set("o1", "shipped")], { before });
  await until(() => screen.getByText(assistantLabels.en.awaitingOutcome));
  resolve(new Response(null, { status: 500 }));
  await until(async () => {
    await act(async () => chat.clock.increment(100));
    screen.getByText("All done.");
  });
  expect(rows()[0]).toContain("May not be saved");
  expect(shown()["Not done"]).toEqual([expect.stringContaining("Check that it was saved.")]);
});

test("the prompt of Undo all names a write whose outcome is not known", async () => {
  const before = vi.fn(({ record }) => record === "o2" && never());
  const chat = await startTurn([set("o1", "shipped"), set("o2", "shipped")], { before });
  await until(() => expect(before).toHaveBeenCalledTimes(2));
  await act(async () => chat.clock.increment(30_000));
  await endsWith("All done.");
  click("Undo all");
  await until(() => screen.getByRole("alertdialog"));
  expect(screen.getByRole("alertdialog").textContent).toMatch(/cannot be undone.*Order 2/);
});

test("a stopped turn offers Retry, which does not repeat a write that had started", async () => {
  const before = vi.fn(never);
  await startTurn([set("o1", "shipped"), set("o1", "shipped")], { before });
  await until(() => expect(before).toHaveBeenCalled());
  click("Stop");
  await until(() => screen.getByRole("button", { name: "Retry" }));
  click("Retry");
  await endsWith("All done.");
  expect(before).toHaveBeenCalledTimes(1);
  expect(screen.queryByRole("button", { name: "Retry" })).toBeNull();
});

test("that the person had to agree casts no doubt on a success", () => {
  expect(isInDoubt({ warnings: [warnOfUnsaved(["note"])] })).toBe(false);
  expect(isInDoubt({ warnings: ["The form showed no answer."] })).toBe(true);
});
