// Never run: `api.test.ts` gives this file to the type checker.
import { useEffect } from "react";
import {
  type Action,
  createExecutor,
  type Expectation,
  type Handoff,
  type JsonObject,
  type RecordHandle,
  type RecordOptions,
  type ResourceOptions,
  type RunContext,
} from "surehand";
import {
  useAgentTool,
  useElementTool,
  useFlow,
  useFormTool,
  useRecords,
  useResource,
} from "surehand/react";
import { expectTypeOf } from "vitest";
import * as z from "zod";

type Stage = "open" | "won" | "lost";
interface Deal {
  id: string;
  name: string;
  stage: Stage;
  amount: number;
  due: Date;
  tags: ("hot" | "new")[];
  note?: string;
  margin: number;
}
type Fields = Omit<Deal, "id" | "margin">;
type Deals = RecordHandle<Deal, Fields>;

declare const api: {
  get: (ids: string[]) => Promise<Deal[]>;
  find: () => Promise<{ items: Deal[]; total: number }>;
  update: (id: string, values: Partial<Deal>) => Promise<Deal>;
  create: (values: Partial<Deal>) => Promise<{ id: string }>;
  restore: (deal: Deal) => Promise<void>;
  remove: (id: string) => Promise<void>;
};
declare function setStage(id: string, stage: Stage): void;
declare function fields(deal: Deal): Fields;
declare const deals: Deals;
declare const list: Deal[];

const { get, find } = api;
const desc = "Change a deal.";
const named = { id: "change", desc };
const stage = z.enum(["open", "won", "lost"]);
const params = z.object({ stage });
const run = () => {};
const row = { ...named, forRecords: deals, run };

export function useTheShortForm() {
  const deals = useResource({ type: "deal", get, find, fields });
  expectTypeOf(deals).toEqualTypeOf<Deals>();

  useAgentTool({
    id: "move_deal",
    desc: "Move a deal.",
    forRecords: deals,
    params: z.object({ stage }),
    sets: ({ stage }) => ({ stage }),
    run: ({ record, stage }) => api.update(record, { stage }),
    undo: { run: ({ args, revert }) => api.update(args.record, revert) },
  });
  useAgentTool({
    id: "create_deal",
    desc,
    creates: deals,
    params,
    run: (values) => api.create(values),
  });
  useAgentTool({
    id: "delete_deal",
    desc,
    forRecords: deals,
    deletes: true,
    run,
    undo: { run: ({ item }) => api.create(item) },
  });
}

export function useHandles() {
  const shown = useRecords(list, { fields: ({ name, stage }) => ({ name, stage }) });
  expectTypeOf(shown).toEqualTypeOf<RecordHandle<Deal, { name: string; stage: Stage }>>();
  const fetched = useResource({
    type: "deal",
    get: (ids) => get(ids),
    fields: (it) => ({ due: it.due }),
  });
  expectTypeOf(fetched).toEqualTypeOf<RecordHandle<Deal, { due: Date }>>();

  // A prop names as much of the handle as the child needs.
  shown satisfies RecordHandle;
  shown satisfies RecordHandle<Deal>;
  shown satisfies RecordHandle<Deal, Pick<Deal, "stage">>;
  // @ts-expect-error: `amount` is not exposed
  shown satisfies RecordHandle<Deal, Pick<Deal, "amount">>;
  // @ts-expect-error: a handle of other items
  shown satisfies RecordHandle<{ sku: string }>;
  // @ts-expect-error: the list is not its handle
  useAgentTool({ ...named, run, forRecords: list });

  const executor = createExecutor();
  const exposed = executor.exposeRecords(() => list, { type: "deal", fields });
  executor.register({
    ...named,
    forRecords: exposed,
    sets: () => ({ stage: "won" }),
    run,
    undo: { run: ({ args, revert }) => setStage(args.record, revert.stage) },
  });
  // @ts-expect-error: no such field
  executor.register({ ...named, forRecords: exposed, run, sets: () => ({ stag: "won" }) });
  executor.exposeResource({ type: "deal", get, fields }) satisfies Deals;
  exposed();
}

export function useSets(some: Partial<Fields>, partial: RecordHandle<Deal>) {
  useAgentTool({ ...row, sets: () => ({ stage: "won", tags: ["hot"], note: undefined }) });
  useAgentTool({ ...row, sets: () => some });
  useAgentTool({ ...row, params, sets: ({ record: _record, ...values }) => values });
  useAgentTool({ ...row, sets: (_, { fields }) => ({ stage: fields.amount ? "won" : "lost" }) });
  useAgentTool({
    ...row,
    sets: (_, { fields }) => (fields.note ? { stage: "won" } : { amount: 0 }),
  });
  useAgentTool({ ...row, sets: (_, { fields }) => ({ due: new Date(fields.due.getTime() + 1) }) });
  useAgentTool({ ...row, forRecords: partial, sets: () => ({ stage: "won" }) });
  useAgentTool({
    sets: (_, { fields }) => ({ amount: fields.amount }),
    ...named,
    run,
    forRecords: deals,
  });

  // @ts-expect-error: no such field
  useAgentTool({ ...row, sets: () => ({ stag: "won" }) });
  // @ts-expect-error: no such field, beside one that exists
  useAgentTool({ ...row, params, sets: ({ stage }) => ({ stage, amont: 1 }) });
  // @ts-expect-error: no such field, in one branch
  useAgentTool({ ...row, sets: ({ record }) => (record ? { stage: "won" } : { amont: 0 }) });
  // @ts-expect-error: no such field, with `undo` written first
  useAgentTool({ ...row, undo: { run: (it) => it }, sets: (it) => ({ name: it.record, nam: 1 }) });
  // @ts-expect-error: the item has it, but it is not exposed
  useAgentTool({ ...row, sets: () => ({ stage: "won", margin: 1 }) });
  // @ts-expect-error: no such stage
  useAgentTool({ ...row, sets: () => ({ amount: 1, stage: "wn" }) });
  // @ts-expect-error: a date is a `Date` here
  useAgentTool({ ...row, sets: () => ({ due: "2026-01-01" }) });
  // @ts-expect-error: `record` is no field
  useAgentTool({ ...row, params, sets: (args) => args });
  // @ts-expect-error: `sets` answers at once
  useAgentTool({ ...row, sets: async () => ({ amount: 1 }) });
  // @ts-expect-error: `sets` returns nothing
  useAgentTool({ ...row, sets: () => {} });
  // @ts-expect-error: there is no row
  useAgentTool({ ...named, run, sets: () => ({ stage: "won" }) });
}

export function useUndo() {
  useAgentTool({
    ...row,
    params: z.object({ stage, amount: z.number().optional() }),
    sets: ({ stage, amount }) => ({ stage, amount, tags: [] }),
    undo: {
      run({ revert, fields, item }) {
        expectTypeOf(revert.stage).toEqualTypeOf<Stage>();
        expectTypeOf(revert.tags).toEqualTypeOf<Deal["tags"]>();
        expectTypeOf(revert.amount).toEqualTypeOf<number | undefined>();
        expectTypeOf(revert).not.toHaveProperty("name");
        expectTypeOf(fields).toEqualTypeOf<Fields>();
        expectTypeOf(item).toEqualTypeOf<Deal>();
      },
      outcome: ({ revert }) => expectTypeOf(revert.stage).toEqualTypeOf<Stage>(),
    },
  });
  useAgentTool({
    ...row,
    undo: { run: ({ revert }) => expectTypeOf(revert).toEqualTypeOf<Partial<Fields>>() },
  });
  useAgentTool({
    ...row,
    undo: { run: ({ args, revert }) => api.update(args.record, revert) },
    sets: ({ record }) => ({ stage: "won", name: record }),
  });
}

export function useCreates() {
  const create = { ...named, creates: deals, params };
  useAgentTool({
    ...create,
    sets: ({ stage }, { fields }) => (expectTypeOf(fields).toEqualTypeOf<{}>(), { stage }),
    run: (values) => api.create(values),
    undo: {
      run({ data, fields }) {
        expectTypeOf(data).toEqualTypeOf<{ id: string }>();
        expectTypeOf(fields).toEqualTypeOf<Fields>();
      },
    },
  });
  useAgentTool({ ...create, run: () => 7 });
  useAgentTool({
    ...create,
    forRecords: deals,
    run: () => 7,
    sets: (_, { fields }) => ({ name: fields.name }),
  });
  useAgentTool({ ...create, run: async () => "d1" });
  useAgentTool({
    ...create,
    run: () => ({ id: "d1", saved: Promise.resolve() }),
    outcome: ({ data }) => data.saved,
  });
  useFlow({ ...create, steps: [], result: () => "d1" });

  // @ts-expect-error: `run` does not give the id
  useAgentTool({ ...create, run });
  // @ts-expect-error: `run` does not resolve to the id
  useAgentTool({ ...create, run: async () => ({ ok: true }) });
  // @ts-expect-error: `run` does not resolve to the id, of a type that is given by name
  useAgentTool({ ...create, creates: "deal", run: async () => {} });
  // @ts-expect-error: no such field
  useAgentTool({ ...create, run: () => 7, sets: ({ stage }) => ({ stage, nam: "" }) });
}

export function useCopies() {
  useAgentTool({
    ...row,
    available: ({ fields }) => fields?.stage === "open",
    run(_, { fields }) {
      expectTypeOf(fields?.due).toEqualTypeOf<string | undefined>();
      fields satisfies JsonObject | undefined;
    },
    expect: {
      desc,
      check({ args, record }) {
        const deal = record(args.record, deals)!;
        expectTypeOf(deal.stage).toEqualTypeOf<Stage>();
        expectTypeOf(deal.due).toEqualTypeOf<string>();
        expectTypeOf(deal.tags).toEqualTypeOf<Deal["tags"]>();
        expectTypeOf(deal.note).toEqualTypeOf<string | undefined>();
        expectTypeOf(deal).not.toHaveProperty("margin");
        expectTypeOf(record(1, "deal")).toEqualTypeOf<JsonObject | undefined>();
        return true;
      },
    },
  });
}

export function useOtherKinds() {
  const one = { ...named, record: { type: deals, id: "d1" } };
  useElementTool({
    ...one,
    sets: () => ({ stage: "won" }),
    undo: { run: ({ args, revert }) => setStage(args.record, revert.stage) },
  });
  useElementTool({ ...one, action: "fill", sets: ({ text }) => ({ name: text }) });
  useElementTool({ ...one, deletes: true, undo: { run: ({ item }) => api.restore(item) } });
  useElementTool<HTMLInputElement>({
    ...one,
    sets: () => ({ stage: "won" }),
    undo: { run: ({ item }) => api.restore(item) },
  });
  useFormTool({ ...one, sets: ({ name }) => ({ name }) });
  useFlow({ ...named, forRecords: deals, params, steps: [], sets: ({ stage }) => ({ stage }) });
  useAgentTool({
    ...one,
    handoff: "Sign the deal",
    sets: () => ({ stage: "won" }),
    expect: { desc, check: () => true },
  });
  useAgentTool({ ...one, params, handoff: "Sign it", sets: ({ stage }) => ({ stage }) });
  useAgentTool({ ...one, handoff: "Shred it", deletes: true });

  // @ts-expect-error: no such field
  useAgentTool({ ...one, handoff: "Sign it", sets: () => ({ stage: "won", amont: 1 }) });
  // @ts-expect-error: a handoff has no result that could give the id
  useAgentTool({ ...one, handoff: "Copy it", creates: deals, sets: () => ({ stage: "won" }) });
  // @ts-expect-error: no such field
  useElementTool({ ...one, sets: () => ({ stage: "won", amont: 1 }) });
  // @ts-expect-error: no such stage
  useElementTool({ ...one, sets: () => ({ stage: "wn" }) });
  // @ts-expect-error: no such field
  useFormTool({ ...one, sets: ({ name }) => ({ name, nam: name }) });
  // @ts-expect-error: no such field
  useFlow({ ...one, steps: [], sets: () => ({ stage: "won", amont: 1 }) });
}

export function useNames() {
  useAgentTool({
    ...row,
    forRecords: "deal",
    sets: (_, { fields }) => ({ amount: fields.amount + 1 }),
    undo: {
      run: ({ args, revert }) => setStage(args.record, revert.stage),
      outcome: ({ item }) => api.restore(item),
    },
  });
  useAgentTool({ ...row, forRecords: true, sets: () => ({ anything: 1 }) });
  useAgentTool({ ...named, record: 7, run, sets: () => ({ anything: 1 }) });
  useAgentTool({
    ...named,
    creates: "deal",
    run: () => api.create({}),
    sets: () => ({ name: "" }),
  });
}

export function useWithoutHandles(
  asObject: (deal: Deal) => object,
  save: (row?: JsonObject) => void,
) {
  useRecords<Deal>(list, { fields: asObject });
  useResource<Deal>({ type: "deal", get, fields });
  useRecords(list, { fields: asObject } satisfies RecordOptions<Deal>);
  const options: ResourceOptions<Deal> = { type: "deal", get, fields };
  useAgentTool({ ...row, forRecords: useResource(options), sets: () => ({ anything: 1 }) });
  useAgentTool({
    ...row,
    forRecords: useRecords(list, { fields: asObject }),
    sets: () => ({ anything: 1 }),
  });

  const executor = createExecutor();
  useEffect(() => executor.exposeResource(options));
  const stops = [executor.exposeRecords<Deal>(() => list, { fields })];
  stops.push(executor.exposeState("count", () => 1));

  const action: Action<typeof params, void, undefined, "deal"> = {
    ...named,
    params,
    forRecords: "deal",
    run: (_, { fields }: RunContext) => save(fields),
    undo: { run: ({ fields }) => save(fields) },
  };
  useAgentTool(action);
  useAgentTool({ ...row, run: (_, { fields }: RunContext) => save(fields) });
  useAgentTool({ ...named, run, undo: { run: ({ fields }) => save(fields) } });
  const handoff: Handoff = { ...named, handoff: "Sign in", expect: { desc, check: () => true } };
  useAgentTool({ ...handoff, desc: handoff.expect.desc });
  const saved: Expectation = { desc, check: () => true };
  void saved.check({ args: {}, data: 1, record: (id) => ({ id }) });
}
