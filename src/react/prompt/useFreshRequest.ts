import { useState } from "react";
import { sameJson } from "../../core/host.js";
import type { ConfirmRequest } from "../../core/index.js";
import { onPersonEdit } from "../../dom/unsaved/person.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";
import { useHost } from "../context.js";

/** The request, marked `stale` and with its record as it is now, while it differs from the page. */
export function useFreshRequest(request: ConfirmRequest | undefined): ConfirmRequest | undefined {
  const host = useHost();
  const [stale, setStale] = useState<{ of: ConfirmRequest; request: ConfirmRequest }>();

  useCommitEffect(() => {
    if (!request) return undefined;
    let known: unknown;
    const compare = (): void => {
      if (request.signal.aborted) return;
      const change = host.promptChange();
      if (sameJson(change, known)) return;
      known = change;
      const record = change?.record && { record: change.record };
      setStale(change && { of: request, request: { ...request, ...record, stale: true } });
    };
    const stops = [host.onChange(compare), onPersonEdit(host.notify)];
    // The page may have changed between the request and this render.
    host.notify();
    return () => stops.forEach((stop) => stop());
  }, [host, request]);

  return stale && stale.of === request ? stale.request : request;
}
