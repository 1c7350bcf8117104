import type { AnyAction, Expectation, Undo } from "../actions/declaration.js";
import type { Exposed } from "../records/exposed.js";
import { secretParamsOf } from "../secrets/secretParams.js";
import type { Undoable } from "./undoable.js";

/**
 * The declaration of an undo: the original action's id, kind and confirmation, with its `undo` as the
 * run. `latest` gives the original's current declaration, so that callbacks see the latest render.
 */
export function reverseOf(undoable: Undoable, latest: () => AnyAction, page: Exposed): AnyAction {
  const { args, data, fetched, touched, rows } = undoable;
  const original = latest();
  const { id, desc, kind, summary, timeout, dataLimit, record, forRecords } = original;
  // What the person supplied is used again, so they are asked again.
  const confirm = original.ask?.length ? "always" : original.confirm;
  const undo = (): Undo => latest().undo ?? (original.undo as Undo);

  const own: Expectation = {
    desc: "The call was undone",
    check: (context) => undo().check?.({ args, data, record: context.record }) ?? false,
  };
  const restored: Expectation = {
    desc: "What the call changed is as it was before",
    check(context) {
      const left = touched.find(({ is }) => !is("before", context.record, page));
      return left ? `${left.name} is not as it was before the call` : true;
    },
  };
  const expect = undo().check ? own : (touched.length > 0 || rows) && restored;
  const patience = original.expect?.timeout;

  return {
    id,
    desc: `Undo: ${desc}`,
    sensitive: secretParamsOf(original),
    many: Boolean(rows),
    run: (_, { signal }) => undo().run({ args, data, signal, ...fetched }),
    ...(undo().outcome && { outcome: (context) => undo().outcome?.({ ...context, ...fetched }) }),
    ...(expect && { expect: { ...expect, ...(patience !== undefined && { timeout: patience }) } }),
    ...defined({ kind, confirm, summary, timeout, dataLimit, record, forRecords }),
  };
}

function defined<Fields extends object>(
  fields: Fields,
): { [Name in keyof Fields]?: Exclude<Fields[Name], undefined> } {
  return Object.fromEntries(
    Object.entries(fields).filter(([, value]) => value !== undefined),
  ) as never;
}
