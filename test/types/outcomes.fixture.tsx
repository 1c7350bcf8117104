// Never run: `api.test.ts` gives this file to the type checker.
import { createExecutor } from "surehand";
import { useAgentTool } from "surehand/react";
import { expectTypeOf } from "vitest";
import * as z from "zod";

const named = { id: "pay", desc: "Pay." };
const params = z.object({ amount: z.number(), code: z.string() });
const expected = { desc: "Done", check: () => true };
type Args = { amount: number; code: string };

export function useInferred() {
  useAgentTool({
    ...named,
    params,
    ask: ["code"],
    forRecords: "order",
    many: true,
    summary: (args) => (expectTypeOf(args).toEqualTypeOf<Args & { records: string[] }>(), ""),
    run: async (args) => (
      expectTypeOf(args).toEqualTypeOf<Args & { record: string }>(),
      { saved: Promise.resolve(1) }
    ),
    outcome: ({ data }) => expectTypeOf(data).toEqualTypeOf<{ saved: Promise<number> }>(),
    undo: { run: ({ args }) => expectTypeOf(args).toEqualTypeOf<Args & { record: string }>() },
  });
  useAgentTool({
    ...named,
    params,
    handoff: "Pay",
    expect: { desc: "Paid", check: ({ args }) => args.amount > 0 },
  });
  createExecutor().register({ ...named, handoff: "Pay", expect: expected });
}

export function useRejected() {
  // @ts-expect-error `ask` names a param
  useAgentTool({ ...named, params, ask: ["pin"], run() {} });
  // @ts-expect-error a handoff needs `expect`
  useAgentTool({ ...named, handoff: "Pay" });
  // @ts-expect-error a handoff has no `run`
  useAgentTool({ ...named, handoff: "Pay", expect: expected, run() {} });
}
