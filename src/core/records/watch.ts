import { diffRecords } from "./diff.js";
import type { Exposed } from "./exposed.js";
import { captureSlices } from "./slice.js";

/** Returns a function that says whether a record has been added, removed or updated since now. */
export function watchRecords(page: Exposed): () => boolean {
  const before = captureSlices(page);
  return () =>
    diffRecords(before, captureSlices(page)).some(
      ({ added, removed, updated }) => added.size + removed.size + updated.size > 0,
    );
}

/** Returns a function that gives the values which records have gained since now. */
export function watchNewValues(page: Exposed): () => unknown[] {
  const before = captureSlices(page);
  return () =>
    diffRecords(before, captureSlices(page)).flatMap(({ added, updated }) => [
      ...[...added.values()].flatMap(({ slice, index }) =>
        Object.values(slice.rows?.[index] ?? {}),
      ),
      ...[...updated.values()].flat().map(({ to }) => to),
    ]);
}
