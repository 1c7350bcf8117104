import { describe, expect, test } from "vitest";
import { script } from "../../examples/admin/server/script.ts";
import { suggestions } from "../../examples/admin/suggestions.ts";
import { failures } from "../../examples/chat/failures.ts";
import { explain } from "../../machines/explain.ts";

const ask = (request, turn) =>
  script.reply({ request, results: [], earlier: [], undone: [], ...turn });
const context = { action: { id: "update_orders" }, timeouts: { outcome: 30_000 } } as never;
const problem = (code, cause?) => ({ code, message: explain(code, context, cause) });
const failure = (code, cause?) => ({ ok: false, ran: true, error: problem(code, cause) });

describe("the admin example's scripted model", () => {
  const rows = { ok: 1, failed: [{ id: "7", ...problem("OUTCOME_UNKNOWN") }] };
  test.each([
    [
      failure("OUTCOME_FAILED", "No. Never"),
      `${failures.en.rejected} The reason given was: “No. Never.”`,
    ],
    [
      failure("EXECUTION_FAILED", "Wrong code"),
      `${failures.en.failed} The reason given was: “Wrong code.”`,
    ],
    [failure("OUTCOME_UNKNOWN"), failures.en.unknown],
    [failure("ACTION_UNAVAILABLE", "a run has not settled"), failures.en.unavailable],
    [
      { ok: false, error: { code: "ROWS_FAILED", message: "rows says why" }, rows },
      `The server has saved 1 of 2 orders. Order 7 is the first of the others. ${failures.en.unknown}`,
    ],
  ])("explains a failure without the advice for the model (%#)", (result, text) => {
    expect(ask("Mark order 7 as shipped", { results: [result] })).toEqual({ text });
  });

  test("answers each Chinese suggestion with the same first step as the English one", () => {
    const earlier = [{ tool: "update_orders", result: { ok: true, undo: "a" } }];
    const [en, zh] = [suggestions.en, suggestions.zh].map((requests) =>
      requests.map((request) => ask(request, { earlier })),
    );
    expect(zh).toEqual(en);
    expect(en.filter((reply) => !("tool" in reply))).toEqual([]);
  });

  const update = (result) => ({ tool: "update_orders", result });
  const [a, b] = ["a", "b"].map((undo) => update({ ok: true, undo }));
  const undoOfB = { tool: "undo_call", input: { callId: "b" }, result: { ok: true } };
  const undoA = { tool: "undo_call", input: { callId: "a" } };
  const cannot = { text: expect.stringContaining("cannot undo the latest change") };
  test.each([
    ["a read", [a, { tool: "read_page", result: { ok: true } }], [], undoA],
    ["a rejected save", [a, update(failure("OUTCOME_FAILED"))], [], undoA],
    ["its own undo", [a, b, undoOfB], [], undoA],
    ["the person's undo", [a, b], [{ callId: "b" }], undoA],
    ["a change that has no undo", [a, { tool: "edit_order", result: { ok: true } }], [], cannot],
    ["an unanswered save", [a, update(failure("OUTCOME_UNKNOWN"))], [], cannot],
  ])("undoes only the latest change that stands, after %s", (_, earlier, undone, reply) => {
    expect(ask("Undo that", { earlier, undone })).toEqual(reply);
  });
});
