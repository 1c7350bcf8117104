// First, because it chooses the timers that React DOM loads with.
import "./interleavings/browser.ts";
import { version } from "react";
import { expect, test } from "vitest";
import { play } from "./interleavings/changes/play.ts";
import { scenario, SLOTS, TIMEOUTS } from "./interleavings/changes/scenario.ts";
import { playAll } from "./interleavings/playAll.ts";
import { UNHURRIED } from "./settings.ts";

const endings = [
  "ACTION_UNAVAILABLE",
  "EXPECTATION_FAILED",
  "OUTCOME_FAILED",
  "OUTCOME_UNKNOWN",
  "ROWS_FAILED",
  "ok",
];

const endingOf = ({ error }) => error?.code ?? "ok";

const undid =
  (isLike) =>
  ({ original, receipt }) =>
    original && receipt.ok && isLike(original);

const edits = ["another field", "a hidden field"].flatMap((kind) =>
  ["before", "during", "after"].map((when) => `an undo ran on an edit of ${kind} ${when} the call`),
);
const notes = [
  ...edits,
  "an undo ran on an edit of an own field before the call",
  "an undo was refused after an edit",
  "approved: another's edit was put back",
  "a receipt had values",
];

// What the referee must have had the chance to judge.
const situations = {
  "an update was undone": undid(({ declared }) => declared.does === "update"),
  "a create was undone": undid(({ declared }) => declared.does === "create"),
  "a delete was undone": undid(({ declared }) => declared.does === "delete"),
  "a call that declares no change was undone": undid(
    ({ declared }) => declared.check !== "declared",
  ),
  "a call with `each` was undone": undid(({ args }) => args.each),
  "a call with `where` was undone": undid(({ args }) => args.where),
  "a partly failed call was undone": undid(({ receipt }) => receipt.rows && !receipt.ok),
  "a late success was undone": undid(({ late }) => late?.ok),
};

test("no undo loses another person's edit", UNHURRIED, async ({ annotate }) => {
  const kind = { scenario, play, endingOf, endings: [...endings, ...notes], situations };
  expect(await playAll(kind, 300, annotate)).toEqual([]);
});

const nothing = { move: { kind: "nothing" }, gap: "settle" };

test("an undo may fail if React has no turn to show it before the check's time is up", async () => {
  const behaviours = [{ run: { pace: 5, does: "work" }, approvePace: "sync" }];
  const { faults, receipts } = await play({
    declarations: SLOTS.map(() => ({ check: "declared", confirm: false, writesBack: "fields" })),
    setup: { hasReact: true, home: "page" },
    gets: [],
    first: { kind: "call", slot: 1, rows: ["r1"], form: "records", fields: ["stage"], behaviours },
    steps: [
      nothing,
      nothing,
      nothing,
      { move: { kind: "undo", recent: 0, behaviours }, gap: "microtasks" },
      { move: { kind: "wait", ms: TIMEOUTS.settle }, gap: 2 },
      { move: { kind: "wait", ms: TIMEOUTS.expect }, gap: "settle" },
    ],
  });
  expect(faults).toEqual([]);
  // React 19 renders the update when the executor asks it to.
  const codes = receipts[1].rows.failed.map(({ code }) => code);
  expect(codes).toEqual(version.startsWith("18.") ? ["EXPECTATION_FAILED"] : []);
});

test("a delete whose outcome fails may succeed if someone else has removed the server's row", async () => {
  const run = { pace: "held", does: "work" };
  const behaviours = [{ run, decidePace: "sync", accepts: true, answerPace: "sync" }];
  const { faults, receipts } = await play({
    declarations: SLOTS.map(() => ({ check: "declared", confirm: false, hasOutcome: true })),
    setup: { home: "server" },
    gets: [{ readPace: "sync", answerPace: "sync" }],
    first: { kind: "call", slot: 3, rows: ["r1"], behaviours },
    steps: [
      nothing,
      nothing,
      nothing,
      { move: { kind: "someoneRemoves", row: "r1" }, gap: "settle" },
      { move: { kind: "releaseAll" }, gap: "settle" },
    ],
  });
  expect(faults).toEqual([]);
  expect(receipts).toMatchObject([{ ok: true, warnings: [expect.stringContaining("Not found")] }]);
});
