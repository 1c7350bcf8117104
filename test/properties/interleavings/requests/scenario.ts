import fc from "fast-check";
import { often } from "../scenario.ts";

export const TIMEOUTS = { expect: 300, settle: 50, run: 600, outcome: 2_000 };
export const ROWS = ["r1", "r2"];

/** What the server does with a save: whether it stores it, and what it answers. No status is a lost reply. */
export const FATES = {
  accept: { isStored: true, status: 200 },
  invalid: { status: 422 },
  broken: { status: 500 },
  errorInside200: { status: 200 },
  loseRequest: {},
  loseReply: { isStored: true },
  hang: { hangs: true },
  storeAndHang: { isStored: true, hangs: true },
};

const behaviour = fc.record({
  fate: often("accept", 5, ...Object.keys(FATES)),
  // The first try gets a 401, so the app renews its token and sends the request again.
  isTokenStale: often(false, 4, true),
  // Around the deadline of the check, and past that of the outcome.
  delay: fc.constantFrom(0, 20, 20, 100, 240, 400, 1_000, 2_500),
});

const step = fc.record({
  kind: often("call", 2, "undo"),
  row: often("r1", 2, "r2"),
  behaviour,
  wait: fc.constantFrom(0, 0, 10, 60, 150, 500, 3_000),
});

export const scenario = fc.record({
  setup: fc.record({
    check: often("sets", 2, "expect", "none"),
    hasResource: often(false, 2, true),
    isOptimistic: often(true, 4, false),
    // After an answer, the app goes by what it has sent, or reads the row again.
    refetches: fc.boolean(),
  }),
  steps: fc.array(step, { minLength: 1, maxLength: 5, size: "max" }),
});
