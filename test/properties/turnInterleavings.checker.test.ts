// @vitest-environment jsdom
import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Replica } from "../../src/assistant/storage/Replica.ts";
import { SharedConversation } from "../../src/assistant/storage/SharedConversation.ts";
import { play } from "./interleavings/turns/play.ts";
import { scenario } from "./interleavings/turns/scenario.ts";

const scenarios = fc.sample(scenario, { numRuns: 300, seed: 1 });

const recordNoStart = () =>
  vi.spyOn(SharedConversation.prototype, "mayWrite").mockReturnValue(true);
const hearNothing = () => vi.spyOn(Replica.prototype, "hear").mockReturnValue(false);
const removeNothing = () => vi.spyOn(Replica.prototype, "clear").mockReturnValue(true);

test.each([
  ["a write's start is not recorded", "ran twice", recordNoStart],
  ["a write's start is not recorded", "as failed, and the server has done it", recordNoStart],
  ["a tab does not hear the other's saves", "was lost", hearNothing],
  ["New chat leaves the key", "came back after it was cleared", removeNothing],
])("the referee objects if %s: %s", async (_, objection, breakIt) => {
  breakIt();
  let found;
  for (const given of scenarios) {
    found = (await play(given)).faults.find((fault) => fault.includes(objection));
    if (found) break;
  }
  expect(found).toContain(objection);
});
