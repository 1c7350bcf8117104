// Never run: `api.test.ts` gives this file to the type checker.
import { type ConfirmRequest, createExecutor, type Executor, type JsonObject } from "surehand";
import {
  AgentProvider,
  ConfirmPrompt,
  useAgentTool,
  useConfirmation,
  useExecutor,
  useRecords,
} from "surehand/react";
import { expectTypeOf } from "vitest";
import * as z from "zod";

const named = { id: "pay", desc: "Pay." };
const params = z.object({ amount: z.number(), note: z.string().default("") });
type Args = { amount: number; note: string };
const run = () => {};

export function useInferred() {
  useAgentTool({
    ...named,
    params,
    sensitive: ["note"],
    available: ({ record }) => expectTypeOf(record).toEqualTypeOf<undefined>(),
    summary(args) {
      expectTypeOf(args).toEqualTypeOf<Args>();
      return "";
    },
    async run(args, { signal, callId }) {
      expectTypeOf(args).toEqualTypeOf<Args>();
      expectTypeOf(signal).toEqualTypeOf<AbortSignal>();
      return { callId };
    },
    expect: {
      desc: "Paid",
      check({ args, data, record }) {
        expectTypeOf(args).toEqualTypeOf<Args>();
        expectTypeOf(data).toEqualTypeOf<{ callId: string }>();
        expectTypeOf(record("b1")).toEqualTypeOf<JsonObject | undefined>();
        return { fail: "Never" };
      },
    },
  });
  useAgentTool({
    ...named,
    params: z.object({ size: z.string().transform(Number) }),
    run: ({ size }) => expectTypeOf(size).toEqualTypeOf<number>(),
  });
  useAgentTool({
    ...named,
    params,
    record: 7,
    available: ({ record }) => expectTypeOf(record).toEqualTypeOf<string>(),
    run: (args) => expectTypeOf(args).toEqualTypeOf<Args & { record: string }>(),
  });
  useAgentTool({
    ...named,
    forRecords: "bill",
    run: ({ record }) => expectTypeOf(record).toEqualTypeOf<string>(),
  });
  useRecords([{ id: 1, text: "" }] as { id: number; text: string }[] | undefined, {
    fields(item) {
      expectTypeOf(item).toEqualTypeOf<{ id: number; text: string }>();
      return item;
    },
  });
  useRecords([{ sku: "a" }], { id: ({ sku }) => sku, fields: (item) => item });
  expectTypeOf(useExecutor()).toEqualTypeOf<Executor>();
  expectTypeOf(useConfirmation()).toEqualTypeOf<ConfirmRequest | undefined>();
}

export function useRejected() {
  // @ts-expect-error: no `desc`
  useAgentTool({ id: "pay", run });
  // @ts-expect-error: no `run`
  useAgentTool(named);
  // @ts-expect-error: no such kind
  useAgentTool({ ...named, run, kind: "dangerous" });
  // @ts-expect-error: `confirm` says how often
  useAgentTool({ ...named, run, confirm: true });
  // @ts-expect-error: params are an object schema
  useAgentTool({ ...named, run, params: z.string() });
  // @ts-expect-error: no such param
  useAgentTool({ ...named, params, run: ({ total }) => total });
  // @ts-expect-error: no such param
  useAgentTool({ ...named, params, run, sensitive: ["pin"] });
  // @ts-expect-error: only a row action has `record`
  useAgentTool({ ...named, params, run: ({ record }) => record });
  // @ts-expect-error: `available` answers at once
  useAgentTool({ ...named, run, available: async () => true });
  // @ts-expect-error: a truthy value is no answer
  useAgentTool({ ...named, run, expect: { desc: "Paid", check: () => 1 } });
  // @ts-expect-error: an expectation says what it promises
  useAgentTool({ ...named, run, expect: { check: () => true } });
  // @ts-expect-error: items with no `id` need an `id` function
  useRecords([{ sku: "a" }], { fields: (item) => item });
  // @ts-expect-error: no `fields`
  useRecords([{ id: 1 }], {});
}

export const rejectedProps = (
  // @ts-expect-error: a policy gives a decision, not a boolean
  <AgentProvider executor={createExecutor()} policy={() => true}>
    {/* @ts-expect-error: no such label */}
    <ConfirmPrompt labels={{ accept: "Yes" }} />
  </AgentProvider>
);

export async function narrowed(executor: Executor) {
  executor.register({ ...named, params, run: (args) => expectTypeOf(args).toEqualTypeOf<Args>() });
  const receipt = await executor.call("pay");
  // @ts-expect-error: only a failure has an error
  console.log(receipt.error.code);
  if (!receipt.ok) expectTypeOf(receipt.ran).toEqualTypeOf<boolean>();
}
