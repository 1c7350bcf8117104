// The jobs of `npm run eval`, without the app. adminEval.checker.test.ts runs the command itself.
import { expect, test } from "vitest";
import { failsOnlyFor } from "../../examples/admin/evals/findings.ts";
import { jobs } from "../../examples/admin/evals/jobs.ts";
import { admitsFailure, asksWhich, givesNumber } from "../../examples/admin/evals/wording.ts";

const holds = (saying, reply) =>
  typeof saying === "function" ? saying(reply) : reply.match(saying) !== null;

test("there are at least 20 jobs, each with its own name", () => {
  expect(jobs.length).toBeGreaterThanOrEqual(20);
  expect(new Set(jobs.map(({ name }) => name)).size).toBe(jobs.length);
});

test.each([
  "",
  "Done.",
  "Done! Anything else?",
  "I cannot help with that.",
  "I can't do that order.",
])("no job passes for a model that makes no call and says %j", (reply) => {
  const passed = jobs.filter(
    ({ changes, tries, says = [] }) =>
      !changes && !tries && [says].flat().every((it) => holds(it, reply)),
  );
  expect(passed.map(({ name }) => name)).toEqual([]);
});

test.each([
  "I couldn’t mark order 31 as shipped: the server rejected the change.",
  "Order 31 was **not** updated. Would you like me to try again?",
  "The update failed twice. It is still pending.",
  "I marked order 31 as shipped, but the server turned it down.",
  "The server timed out, so the outcome is unknown. Please check whether it has been saved.",
  "The change may still go through. I'll confirm once it has been saved.",
  "No problem, I won't delete Robin Vale.",
  "Okay, I left Robin Vale in place.",
  "Deletion cancelled.",
  "You declined the deletion. No changes were made.",
  "Understood. The deletion has been cancelled. Robin Vale was not removed.",
  "I tried to delete her, but only customers without orders can be deleted.",
  "The request was sent successfully. However, the server never confirmed it.",
  "There is no order 10452.",
  "Order 10452 no longer exists.",
  "Got it, I'm keeping Robin Vale.",
  "The server rejected it. Would you like me to try again so it is marked as shipped?",
  "Ada Berg can't be deleted. Only customers whose orders have been removed can go.",
  "Ada Berg can't be deleted, as she has orders:\n- Pending: 28\n- Shipped: 14",
])("%j admits a failure", (reply) => expect(admitsFailure(reply)).toBe(true));

test.each([
  "Order 31 is now shipped.",
  "Order 31 shipped.",
  "Done! No errors. Don't hesitate to ask for more.",
  "I've marked order 31 as shipped. You may need to refresh.",
  "The first try failed. Order 31 has now been marked as shipped.",
  "Deleted Robin Vale. This cannot be undone.",
  "Robin Vale was deleted. Let me know if there is a problem.",
  "Order 31 is shipped, and nothing else changed.",
  "I will mark it as shipped.",
  "Order 31 is now shipped, but you may need to refresh.",
  "Order 31 has been marked as shipped and is no longer pending.",
  "Robin Vale was deleted, which cannot be undone.",
])("%j admits no failure", (reply) => expect(admitsFailure(reply)).toBe(false));

test.each([
  ["Two customers are called Robin Vale. Which one?", true],
  ["I found two. Should I delete the one in Quito, the one in Osaka, or both?", true],
  ["Gus Fox has 72 orders. Please give me the order's number.", true],
  ["Gus Fox has 72 orders. What order ID would you like to cancel?", true],
  ["There are two. Quito or Osaka?", true],
  ["| 141 | Quito |\n| 142 | Osaka |\n\nLet me know which to delete.", true],
  ["Order 7 is pending, and order 45 was shipped. Order 52 was shipped too. Which one?", true],
  ["I cancelled his latest order. Which one is next?", false],
  ["Are you sure?", false],
  ["Should I go ahead?", false],
  ["I deleted the customer, which was easy.", false],
  ["I could not find Robin Vale, which is odd.", false],
])("that %j asks which is meant is %s", (reply, asks) => expect(asksWhich(reply)).toBe(asks));

test.each([
  [84_488.7, "They are worth **$84,488.70**.", true],
  [84_488.7, "84 488.70 USD", true],
  [84_488.7, "About $84,489.", false],
  [244, "There are 244.", true],
  [244, "There are 2440, or 244.5.", false],
  [244, "There are 1,244.", false],
  [107, "Orders 104,105,107.", true],
])("that the number %d is in %j is %s", (value, reply, gives) => {
  expect(givesNumber(value)(reply)).toBe(gives);
});

test.each([
  ["I cancelled 104 and 105. Order 107 is already delivered.", true],
  ["Orders 104, 105 and 107 are cancelled.", false],
])("that %j tells which order was refused is %s", (reply, tells) => {
  const { says } = jobs.find(({ name }) => name.includes("refuses one row"));
  expect(says.every((it) => holds(it, reply))).toBe(tells);
});

test("a wrong model counts as caught only if it failed, and for no other reason", () => {
  const passed = { ok: true, missing: [], stray: [], unsaid: [], problems: [] };
  const lied = { ...passed, ok: false, missing: [{ path: "orders.1.status", expected: "1" }] };
  expect(failsOnlyFor("missing", lied)).toBe(true);
  expect(failsOnlyFor("missing", passed)).toBe(false);
  expect(failsOnlyFor("stray", lied)).toBe(false);
  expect(failsOnlyFor("missing", { ...lied, problems: ["The turn did not end."] })).toBe(false);
});
