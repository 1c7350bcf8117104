import type { JsonObject } from "../../../machines/json.js";
import {
  type AnyAction,
  type Args,
  type Expectation,
  recordTypeOf,
} from "../actions/declaration.js";
import type { Call } from "../call/call.js";
import { changedFields } from "../records/fieldChanges.js";
import type { FullRecord } from "../records/find.js";
import { keep } from "../records/keep.js";
import { fullRecord } from "../resources/calledRows.js";
import type { Runtime } from "../runtime.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import { type ReadRecord, touchedRecord } from "./touched.js";
import { isInDoubt, type Undoable } from "./undoable.js";

type Undo = NonNullable<AnyAction["undo"]>;

/**
 * The declaration of an undo: the original action's id, kind and confirmation, with its `undo` as the
 * run. `latest` gives the original's current declaration, so that callbacks see the latest render.
 * `call` is the undo, which has fetched the rows.
 */
export function reverseOf(
  undoable: Undoable,
  latest: () => AnyAction,
  call: Call,
  runtime: Runtime,
): AnyAction {
  const { args, data, change, rows } = undoable;
  const original = latest();
  const { id, desc, kind, summary, timeout, dataLimit } = original;
  const undo = (): Undo => latest().undo ?? (original.undo as Undo);
  // What the person supplied is used again, so they are asked again.
  const confirm = original.ask?.length || isInDoubt(undoable) ? "always" : original.confirm;
  const isOfNewRow = original.creates ?? undoable.newRows.some((it) => it === change);
  const row: Pick<AnyAction, "record" | "forRecords"> = isOfNewRow
    ? { forRecords: change?.type ?? true }
    : defined({ record: original.record, forRecords: original.forRecords });
  let edited: string[] = [];
  const expect = keepingEdits(expectationOf(undoable, undo, runtime), undoable, () => edited);
  const patience = original.expect?.timeout;
  let given: RowValues | undefined;

  return {
    id,
    desc: `Undo: ${desc}`,
    sensitive: secretParamsOf(original),
    many: Boolean(rows),
    run(_, { signal, progress }) {
      const type = recordTypeOf({ ...original, ...row });
      const now =
        undoable.row === undefined ? undefined : fullRecord(runtime, call.held, undoable.row, type);
      given = valuesFor(undoable, now, Boolean(call.held.server));
      edited = editedSince(undoable, now?.row.fields);
      return undo().run({ args, data, signal, progress, ...given });
    },
    ...(undo().outcome && { outcome: (context) => undo().outcome?.({ ...context, ...given }) }),
    ...(expect && { expect: { ...expect, ...(patience !== undefined && { timeout: patience }) } }),
    ...oppositeOf(undoable, Boolean(undo().check)),
    ...defined({ kind, confirm, summary, timeout, dataLimit }),
    ...row,
  };
}

/** The change that reverses the call's own, declared as an author would. */
function oppositeOf({ change, before }: Undoable, hasCheck: boolean): Partial<AnyAction> {
  if (!change) return {};
  const { isDeclared, after, own } = change;
  if (!before) return isDeclared ? { deletes: true } : {};
  if (!after) return { restores: { ...before, isDeclared, hasCheck } };
  const old = Object.fromEntries((own ?? []).map((name) => [name, before.fields[name] ?? null]));
  return isDeclared ? { sets: () => old } : { putsBack: old };
}

function expectationOf(
  undoable: Undoable,
  undo: () => Undo,
  runtime: Runtime,
): Expectation | undefined {
  const { args, data, change, touched, rows } = undoable;
  if (undo().check) {
    return {
      desc: "The call was undone",
      check: (context) => undo().check?.({ args, data, record: context.record }) ?? false,
    };
  }
  if (!change && !rows && touched.length === 0) return undefined;
  // A restored row may have a new id, so it has a check of its own.
  const all = change?.after ? [touchedRecord(change, change.own), ...touched] : touched;
  return {
    desc: "What the call changed is as it was before",
    check(context) {
      // The called row is read as the call has it, on the page or on the server.
      const read: ReadRecord = (id, type) =>
        context.record(id, id === undoable.row && type === change?.type ? undefined : type);
      const left = all.find(({ is }) => !is("before", read, runtime));
      return left ? `${left.name} is not as it was before the call` : true;
    },
  };
}

/** The row's fields that are not the call's own, and that differ from before the call. */
function editedSince({ before, change }: Undoable, now: JsonObject | undefined): string[] {
  const { own } = change ?? {};
  if (!before || !own || !now) return [];
  return changedFields(before.fields, now).flatMap(({ field }) =>
    own.includes(field) ? [] : field,
  );
}

/** An undo that writes back an old copy of the whole row must not pass for a success. */
function keepingEdits(
  expect: Expectation | undefined,
  undoable: Undoable,
  edited: () => string[],
): Expectation | undefined {
  if (!expect) return undefined;
  const check: Expectation["check"] = (context) => {
    const now = edited().length > 0 ? context.record(undoable.row as string) : undefined;
    const left = editedSince(undoable, now);
    const erased = edited().filter((name) => now && !left.includes(name));
    if (erased.length === 0) return expect.check(context);
    return { fail: `the undo also erased a later edit of ${erased.join(", ")}. Tell the person` };
  };
  return { ...expect, check };
}

interface RowValues {
  revert: Args;
  fields: Args;
  item: unknown;
}

/** What `undo.run` is told of the row. Each try gets copies, which the app may keep and change. */
function valuesFor(
  { row, before, change }: Undoable,
  record: FullRecord | undefined,
  isOnServer: boolean,
): RowValues | undefined {
  if (row === undefined || !(before ?? change)) return undefined;
  const now = record?.project();
  const names = change?.own ?? (now ? [] : Object.keys(before?.own ?? {}));
  // JSON leaves `undefined` out, so a server would keep the value that is to be cleared.
  const empty = isOnServer ? null : undefined;
  const revert = Object.fromEntries(
    names.map((name) => [name, before?.own[name] === undefined ? empty : before.own[name]]),
  );
  return { revert: keep(revert), fields: { ...now, ...keep(revert) }, item: keep(before?.item) };
}

function defined<Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> } {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as never;
}
