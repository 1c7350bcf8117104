import { useEffect, useMemo, useRef } from "react";
import { refusalOfResource, type Resource, type UntypedFields } from "../core/host.js";
import type { RecordHandle, ResourceOptions } from "../core/index.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useExecutor, useHost } from "./context.js";

/**
 * Lets `read_page` and row actions reach the records of one type on the server, on screen or not.
 * It returns a handle, which gives an action the types of these records.
 *
 * @example
 * const orders = useResource({
 *   type: "order",
 *   get: (ids, { signal }) => api.getOrders(ids, signal),
 *   find: (request, { signal }) => api.findOrders(request, signal),
 *   fields: ({ status, amount }) => ({ status, amount }),
 * });
 */
export function useResource<Item, Fields extends object = UntypedFields>(
  options: ResourceOptions<Item, Fields>,
): RecordHandle<Item, Fields> {
  const executor = useExecutor();
  const host = useHost();
  const { type, id, label, fields, references, get, find, supports } = options as Resource;
  const latest = {
    type,
    id,
    label,
    fields,
    references,
    get,
    find,
    supports,
  } as ResourceOptions<Item>;
  const resource = useRef({ ...latest });
  const refusal = refusalOfResource(options as Resource);

  useCommitEffect(() => {
    if (!refusal) Object.assign(resource.current, latest);
    host.notify();
  });
  // The resource arrives with the actions of its commit. Only the passive effect takes it back,
  // because a Suspense fallback cleans up layout effects, and the server is still there behind one.
  useCommitEffect(() => {
    if (refusal) host.reportOnce(refusal);
    else executor.exposeResource(resource.current);
  }, [executor, host, refusal]);
  useEffect(
    () => (refusal ? undefined : executor.exposeResource(resource.current)),
    [executor, refusal],
  );
  return useMemo(() => ({ type }), [type]);
}
