import { recordTypeOf } from "../actions/declaration.js";
import type { Registry } from "../actions/registry.js";
import type { ValidCall } from "../call/call.js";
import { catchUp } from "../commits.js";
import type { PageSnapshot } from "../records/changes.js";
import type { Exposed } from "../records/exposed.js";
import { findItem } from "../records/find.js";
import { sourcesOf } from "../records/list.js";
import type { Intent } from "../records/move.js";
import { captureOne, captureSlices } from "../records/slice.js";
import { captureState } from "../records/state.js";
import type { Runtime } from "../runtime.js";

type Page = Exposed & { registry: Registry };

/** The page as a call sees it. One of many rows sees only its own record, and their parent sees all. */
export function captureFor({ row, held, actionId }: ValidCall, page: Page): PageSnapshot {
  const { owner, row: id } = held.found;
  const records = row
    ? captureOne(page, sourcesOf(page, recordTypeOf(owner.declared)), (it) =>
        findItem(it, id as string),
      )
    : captureSlices(page);
  const intent: Intent = {
    onlyNavigates: actionId === "open_page",
    deletes: (key) => !!owner.declared.deletes && (key === id || !!held.rows?.calls.has(key)),
  };
  return { ...capturePage(page, records), intent };
}

export function capturePage(
  page: Page,
  records = captureSlices(page),
): Omit<PageSnapshot, "intent"> {
  return { records, state: captureState(page), actions: page.registry.ids() };
}

/**
 * Renders the app's pending updates before an undo, or a call that may be undone. They would be
 * committed together with the run's own, and someone's edit would then be put back. Each of many
 * rows does this for itself.
 */
export function catchUpForUndo({ held, undoes, facts, send }: ValidCall, runtime: Runtime): void {
  const mayUndo = held.found.owner.declared.undo || undoes !== undefined;
  if (!mayUndo || facts().isMany || runtime.uis.size === 0) return;
  catchUp(runtime);
  send({ type: "stage.pending" });
}
