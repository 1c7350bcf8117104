// Never run: `api.test.ts` gives this file to the type checker.
import type { ReactElement, RefCallback } from "react";
import type { Receipt } from "surehand";
import { useElementTool, useFlow, useScope } from "surehand/react";
import { expectTypeOf } from "vitest";
import * as z from "zod";

const named = { id: "edit", desc: "Edit." };
const params = z.object({ count: z.number().default(1) });

export function Controls(): ReactElement {
  const toggle = useElementTool<HTMLInputElement>({ ...named, record: "t1" });
  const inferred = useElementTool(named);
  const scope = useScope({ id: "list", label: "List" });
  return (
    <form ref={scope}>
      <input ref={toggle} />
      <button ref={inferred}>Edit</button>
      {/* @ts-expect-error -- the ref is for an input */}
      <button ref={toggle}>Edit</button>
    </form>
  );
}

export function useInferred() {
  const ref = useElementTool<HTMLInputElement>(named);
  expectTypeOf<typeof ref>().toEqualTypeOf<RefCallback<HTMLInputElement>>();
  useElementTool({
    ...named,
    action: "fill",
    run: ({ text }) => expectTypeOf(text).toEqualTypeOf<string>(),
  });
  useElementTool({
    ...named,
    action: "select",
    run: ({ value }) => expectTypeOf(value).toEqualTypeOf<string>(),
  });
  useElementTool({
    ...named,
    action: "press",
    run: ({ key }) => expectTypeOf(key).toEqualTypeOf<string>(),
  });
  useElementTool({
    ...named,
    params,
    record: "t1",
    run: async ({ count }) => ({ count }),
    expect: {
      desc: "Counted",
      check({ args, data }) {
        expectTypeOf(args.record).toEqualTypeOf<string>();
        expectTypeOf(data).toEqualTypeOf<{ count: number }>();
        return true;
      },
    },
  });
  useFlow({
    ...named,
    params,
    forRecords: true,
    sensitive: ["count"],
    steps: [
      { action: "open", args: ({ record }) => ({ record: record satisfies string }) },
      {
        action: "fill",
        when({ count }, receipts) {
          expectTypeOf(receipts).toEqualTypeOf<readonly Receipt[]>();
          return count > 0;
        },
      },
    ],
  });
}

export function useRejected() {
  // @ts-expect-error -- no such primitive
  useElementTool({ ...named, action: "drag" });
  // @ts-expect-error -- one element cannot stand for every record
  useElementTool({ ...named, forRecords: true });
  // @ts-expect-error -- a description is required
  useElementTool<HTMLInputElement>({ id: "edit" });
  // @ts-expect-error -- a flow has steps in place of a run
  useFlow({ ...named, steps: [], run() {} });
  // @ts-expect-error -- no such param
  useFlow({ ...named, params, steps: [{ action: "fill", args: ({ text }) => ({ text }) }] });
}
