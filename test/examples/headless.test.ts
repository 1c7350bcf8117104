import { expect, test } from "vitest";
import { runNode } from "../runNode.ts";

test("the headless example prints a success, a confirmed call and a failed expectation", () => {
  const { status, output } = runNode(["--import", "tsx", "examples/headless/main.ts"]);
  const receipts = output.match(/^\{$.*?^\}$/gms)?.map((text) => JSON.parse(text));

  expect(status).toBe(0);
  expect(output).toContain('Asked: "Close checking, which holds $100"');
  expect(receipts).toMatchObject([
    {
      ok: true,
      expect: "The account record has the new values",
      changed: { records: { updated: [{ id: "savings", values: { balance: [0, 40] } }] } },
    },
    {
      ok: true,
      expect: "The account record is gone",
      changed: { records: { removed: [{ id: "checking" }] } },
    },
    {
      ok: false,
      error: { code: "EXPECTATION_FAILED", message: expect.stringContaining("they hold $40") },
      ran: true,
      changed: { observed: false },
    },
  ]);
});
