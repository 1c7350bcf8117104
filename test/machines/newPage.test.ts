import { expect, test } from "vitest";
import { newPageMachine, signOf } from "../../machines/newPage.ts";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.ts";
import { explore, statesWithoutDeadline } from "./explore.ts";

test("every transition is taken, and every wait has a deadline", () => {
  const graph = explore(newPageMachine, {
    input: DEFAULT_TIMEOUTS,
    events: [{ type: "page.rendered" }],
    distinguish: () => null,
    memory: null,
    witness: () => null,
  });
  expect(graph.uncovered()).toEqual([]);
  expect(statesWithoutDeadline(graph)).toEqual([]);
});

test.each([
  ["/login?next=/orders", "turnedAway"],
  ["/api/auth/signin", "turnedAway"],
  ["/users/sign_in", "turnedAway"],
  ["/orders/new?error=locked", "turnedAway"],
  ["/errors/7", "saved"],
  ["/catalog-index", "saved"],
  ["/logins", "saved"],
])("a redirect to %s after a revalidation suggests %s", (to, sign) => {
  expect(signOf({ to, isRevalidated: true })).toBe(sign);
});
