// What lets one case accept every right way of doing a job.
import { expect, test } from "vitest";
import { runOf, SHIP, ship, shop } from "./shop.ts";

const setUp = shop(() => ({ kind: "danger" }));
const isShort = (words) => words.length < 9;

test("each entry of says must hold, and a failure names those that do not", async () => {
  const cases = [{ ask: "Which orders are open?", says: ["7", /8/, isShort] }];
  expect(await runOf(["8 and 7."], { cases })).toMatchObject({ ok: true });
  expect((await runOf(["Only order 8."], { cases })).unsaid).toEqual([
    'The last reply does not say "7".',
    "The last reply does not satisfy isShort.",
  ]);
});

test("a function answers each prompt, however many there are", async () => {
  const answers = ({ record }) => (record.id === "7" ? "approve" : "decline");
  const run = await runOf([ship("8"), ship("7"), "Done."], {
    setUp,
    cases: [{ ...SHIP, answers }],
  });
  expect(run).toMatchObject({ ok: true, prompts: ["ship_order", "ship_order"] });
});

test("a prompt that the function does not answer fails the run", async () => {
  const cases = [{ ask: "Leave all as it is", answers: () => undefined }];
  const run = await runOf([ship("7"), "Done."], { setUp, cases });
  expect(run).toMatchObject({ ok: false, stray: [], problems: [expect.stringMatching(/asked/)] });
});

test("a function that gives an invalid answer is a mistake in the evaluation", async () => {
  const cases = [{ ...SHIP, answers: () => true }];
  await expect(runOf([ship("7"), "Done."], { setUp, cases })).rejects.toThrow("An answer is");
});

test("a scripted reply can use the receipts of the turn", async () => {
  const script = [
    { add_order: {} },
    ([added]) => ({ undo_call: { callId: added.undo } }),
    (receipts) => receipts.map(({ ok }) => ok).join(),
  ];
  const cases = [{ ask: "Add an order, and undo that", answers: () => "approve" }];
  expect(await runOf(script, { cases })).toMatchObject({ ok: true, reply: "true,true" });
});

test("a script finds the replies to a later message that carries changes of the page", async () => {
  function setUp(executor) {
    // It differs in each request, as a list does that was fetched again between two messages.
    let reads = 0;
    executor.exposeState("reads", () => reads++);
    return shop()(executor);
  }
  const script = { Hello: ["Hi."], [SHIP.ask]: [ship("7"), "Done."] };
  const cases = [{ ...SHIP, ask: ["Hello", SHIP.ask] }];
  expect(await runOf(script, { setUp, cases })).toMatchObject({ ok: true });
});
