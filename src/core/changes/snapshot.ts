import { recordTypeOf } from "../actions/declaration.js";
import type { Registry } from "../actions/registry.js";
import type { ValidCall } from "../call/call.js";
import type { PageSnapshot } from "../records/changes.js";
import type { Exposed } from "../records/exposed.js";
import { findItem } from "../records/find.js";
import { sourcesOf } from "../records/list.js";
import { captureOne, captureSlices } from "../records/slice.js";
import { captureState } from "../records/state.js";

/** The page as a call sees it. One of many rows sees only its own record, and their parent sees all. */
export function captureFor(
  { row, held }: ValidCall,
  page: Exposed & { registry: Registry },
): PageSnapshot {
  const { owner, row: id } = held.found;
  const records = row
    ? captureOne(page, sourcesOf(page, recordTypeOf(owner.declared)), (it) =>
        findItem(it, id as string),
      )
    : captureSlices(page);
  return { records, state: captureState(page), actions: page.registry.ids() };
}
