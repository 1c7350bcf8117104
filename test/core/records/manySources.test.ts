import { expect, test } from "vitest";
import { whyOutOfSight } from "../../../src/core/records/absence.js";
import { diffRecords } from "../../../src/core/records/diff.js";
import { findRecord } from "../../../src/core/records/find.js";
import { listRecords, recordIds } from "../../../src/core/records/list.js";
import { captureSlices } from "../../../src/core/records/slice.js";

const fields = ({ text }) => ({ text });

const LAYOUTS = {
  "an id": (row) => ({ id: row }),
  "a type": (row) => ({ id: 1, type: `type${row}` }),
  "a view": (row) => ({ id: row, view: { row } }),
  "a copy of one record": () => ({ id: 1 }),
};

const WORK = {
  "listing the records": ({ capture }) => [...listRecords([...capture().values()])],
  "listing the ids": ({ page }) => recordIds(page, undefined),
  "a lookup": ({ page }) => findRecord(page, "missing"),
  "explaining an absence": ({ page, capture }) => whyOutOfSight(page, capture(), "1"),
  "the diff of a quiet page": ({ capture }) => diffRecords(capture(), capture()),
  "the diff of a remount": ({ capture, mount }) => {
    const before = capture();
    mount("new");
    diffRecords(before, capture());
  },
};

/** Counts the reads of options, slices and views that `work` needs. */
function countOperations(count, layout, work) {
  let operations = 0;
  const counted = (target) => new Proxy(target, { get: (_, name) => (operations++, target[name]) });
  const page = { records: new Set(), state: new Set(), reportOnce() {} };
  function mount(text) {
    page.records.clear();
    for (let row = 0; row < count; row++) {
      const { id, ...options } = layout(row);
      page.records.add({ items: () => [{ id, text }], options: counted({ fields, ...options }) });
    }
  }
  const watch = (slice) =>
    counted({ ...slice, view: slice.view.row ? counted(slice.view) : slice.view });
  const capture = () =>
    new Map([...captureSlices(page)].map(([source, slice]) => [source, watch(slice)]));
  mount("old");
  work({ page, capture, mount });
  return operations;
}

test.each(
  Object.keys(WORK).flatMap((work) => Object.keys(LAYOUTS).map((layout) => [work, layout])),
)("%s is linear when each source has %s of its own", (work, layout) => {
  const [few, many] = [100, 400].map((count) =>
    countOperations(count, LAYOUTS[layout], WORK[work]),
  );
  expect(many).toBeLessThan(4.5 * few);
});
