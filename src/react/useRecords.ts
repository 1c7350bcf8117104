import { useEffect, useMemo, useRef } from "react";
import {
  type AnyRecordOptions,
  type RecordSource,
  refusalOfRecords,
  type UntypedFields,
} from "../core/host.js";
import type { RecordHandle, RecordOptions } from "../core/index.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";

/**
 * Exposes business state, rendered or not, to the agent and the diff. Call it where the state
 * lives, with the whole list and not the filtered one. `items` is `undefined` while loading. It
 * returns a handle, which gives an action the types of these records.
 *
 * If two lists expose one record, the agent sees the fields of both. The later list wins a shared
 * field, and the first gives the label. These faults add a warning to the receipt:
 * - An id repeats. The repeats are paired in order, so a change may be put on the wrong one.
 * - An id is a number beyond `Number.MAX_SAFE_INTEGER`. It is reported rounded, and cannot be
 *   called.
 * - `fields` throws or returns no object. That record is never `updated`.
 * - An item has no id, or `id`, `view` or `total` throws. The whole list is left out.
 * - A nested value passes 1,000,000 characters of JSON or 64 levels. Only the part before that is
 *   compared.
 * - A field exhausts the budget of about 1,000,000 nested values, as when each row refers to its
 *   own list. Only two levels of it are compared, without long lists and texts, until it fits in a
 *   tenth of the budget.
 *
 * @example
 * const records = useRecords(tasks, { type: "task", fields: ({ text, done }) => ({ text, done }) });
 */
export function useRecords<Item, Fields extends object = UntypedFields>(
  items: readonly Item[] | undefined,
  options: RecordOptions<Item, Fields>,
): RecordHandle<Item, Fields> {
  const host = useHost();
  const latest: RecordSource = { items: () => items, options: options as AnyRecordOptions };
  const source = useRef({ ...latest });
  const refusal = refusalOfRecords(options);

  useCommitEffect(() => {
    Object.assign(source.current, latest);
    host.notify();
  });
  // A Suspense fallback cleans up layout effects only. Records behind one are loading, not gone.
  useCommitEffect(() => {
    if (refusal) return host.reportOnce(refusal);
    const exposed = source.current;
    host.addRecords(exposed);
    return () => {
      exposed.items = () => undefined;
      host.notify();
    };
  }, [host, refusal]);
  useEffect(() => (refusal ? undefined : host.addRecords(source.current)), [host, refusal]);
  return useMemo(() => ({ type: options.type }), [options.type]);
}
