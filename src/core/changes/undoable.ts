import type { Directory } from "../actions/availability.js";
import type { Args } from "../actions/declaration.js";
import type { Owner } from "../actions/owner.js";
import type { ValidCall } from "../call/call.js";
import type { Entry } from "../history/history.js";
import type { PageDiff } from "../records/changes.js";
import { fetchedOf } from "../resources/calledRows.js";
import { type Touched, touchedBy } from "./touched.js";

/** What is kept of a call so that it can be undone. It goes when the call leaves the history. */
export interface Undoable {
  readonly owner: Owner;
  readonly row: string | undefined;
  readonly args: Args;
  readonly data: unknown;
  readonly fetched: ReturnType<typeof fetchedOf>;
  readonly touched: readonly Touched[];
  /** Whether the call unmounted its own declaration, as deleting a row does. */
  readonly removedOwner: boolean;
  /** For a `many` call, the calls of its rows. */
  readonly rows: ReadonlyMap<string, Entry> | undefined;
  /** The undos that were tried. */
  readonly attempts: Set<Entry>;
}

export function keepForUndo(
  call: ValidCall,
  diff: PageDiff,
  { registry }: Pick<Directory, "registry">,
): void {
  const { entry, held, actionId } = call;
  const { found, args, result, server, rows } = held;
  const isMounted = [...(registry.get(actionId)?.values() ?? [])].includes(found.owner);
  entry.undoable = {
    owner: found.owner,
    row: found.row,
    args: args.output,
    data: result,
    fetched: fetchedOf(call),
    touched: rows ? [] : touchedBy(diff, server?.diff() && server),
    removedOwner: undoableOf(entry)?.removedOwner ?? !isMounted,
    rows: rows?.calls,
    attempts: new Set(),
  } satisfies Undoable;
}

export function undoableOf(entry: Entry): Undoable | undefined {
  return entry.undoable as Undoable | undefined;
}

export function isUndone({ attempts }: Undoable): boolean {
  return [...attempts].some(({ info }) => info.receipt?.ok || info.late?.ok);
}
