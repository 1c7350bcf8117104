// The update, create and delete actions of one resource.
import type { RaRecord } from "ra-core";
import type { AnyAction, Args } from "../core/host.js";
import { builtIn } from "../dom/builtIn.js";
import type { AdminAction } from "./access.js";
import { namesIn } from "./options.js";
import type { Table } from "./Table.js";
import type { Writes } from "./writes.js";

/** For each verb, what `canAccess` is asked about the call, and about its undo. */
export const NEEDS = {
  update: ["edit", "edit"],
  create: ["create", "delete"],
  delete: ["delete", "create"],
} as const satisfies Record<string, [AdminAction, AdminAction]>;

export type Verb = keyof typeof NEEDS;

export const VERBS = Object.keys(NEEDS) as Verb[];

interface Undoing {
  args: { record: string };
  data: { id: RaRecord["id"] };
  revert: Args;
  item: RaRecord;
  signal: AbortSignal;
}

/** A resource's name may be a path, such as `v1/orders`. */
export function actionId(verb: Verb, resource: string): string {
  return `${verb}_${resource.replace(/[^\w-]/g, "_")}`;
}

export function actionOf(
  verb: Verb,
  { name, options }: Pick<Table, "name" | "options">,
  writes: Writes,
  summary: AnyAction["summary"] & {},
): AnyAction {
  const common = { ...builtIn({ name: verb }), id: actionId(verb, name), summary };
  const outcome = ({ data }: { data?: unknown }): unknown => writes.answerTo(data);
  const undoWith = (run: (context: Undoing) => unknown): { run: (context: object) => unknown } => ({
    run: (context) => run(context as Undoing),
  });

  if (verb === "update") {
    return {
      ...common,
      desc: `Change records of ${name}. Give only the fields that are to change.`,
      forRecords: name,
      many: true,
      params: options.update as AnyAction["params"] & {},
      sets: ({ record: _record, ...values }) => values,
      run: ({ record, ...values }, { signal }) => writes.update(record as string, values, signal),
      outcome,
      undo: {
        ...undoWith(({ args, revert, signal }) => writes.update(args.record, revert, signal)),
        outcome,
      },
    };
  }
  if (verb === "delete") {
    return {
      ...common,
      desc: `Delete records of ${name}.`,
      kind: "danger",
      forRecords: name,
      many: true,
      deletes: true,
      run: ({ record }, { signal }) => writes.delete(record as string, signal),
      outcome,
      // `item` came from `getMany`, which may give fewer fields than the `getOne` before the delete.
      undo: undoWith(async ({ data, item }) =>
        writes.create({ ...item, ...(await writes.answerTo(data)?.catch(() => undefined)) }),
      ),
    };
  }
  const params = options.create as AnyAction["params"] & {};
  const checked = namesIn(params).filter((it) => it !== "id" && options.fields.includes(it));
  return {
    ...common,
    desc: `Create a record of ${name}.`,
    creates: name,
    params,
    ...(checked.length > 0 && {
      sets: (values) => Object.fromEntries(checked.map((field) => [field, values[field]])),
    }),
    run: (values) => writes.create(values),
    undo: { ...undoWith(({ data, signal }) => writes.delete(String(data.id), signal)), outcome },
  };
}
