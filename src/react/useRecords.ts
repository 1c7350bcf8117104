import { useEffect, useRef } from "react";
import { attach } from "../core/page.js";
import type { AnyRecordOptions, RecordOptions, RecordSource } from "../core/records/source.js";
import { usePage } from "./context.js";
import { useCommitEffect } from "./useCommitEffect.js";

/**
 * Exposes business state, rendered or not, to the agent and the diff. Call it where the state
 * lives, with the whole list and not the filtered one. `items` is `undefined` while loading.
 *
 * @example
 * useRecords(tasks, { label: (task) => task.text, fields: ({ text, done }) => ({ text, done }) });
 */
export function useRecords<Item>(
  items: readonly Item[] | undefined,
  options: RecordOptions<Item>,
): void {
  const page = usePage();
  const latest: RecordSource = { items: () => items, options: options as AnyRecordOptions };
  const source = useRef({ ...latest });

  useCommitEffect(() => {
    Object.assign(source.current, latest);
    page.notify();
  });
  // A Suspense fallback cleans up layout effects only. Records behind one are loading, not gone.
  useCommitEffect(() => {
    const exposed = source.current;
    page.records.add(exposed);
    return () => {
      exposed.items = () => undefined;
      page.notify();
    };
  }, [page]);
  useEffect(() => attach(page, page.records, source.current), [page]);
}
