import { useState } from "react";
import { sameJson } from "../../core/host.js";
import type { ConfirmRequest } from "../../core/index.js";
import { builtInOf } from "../../dom/builtIn.js";
import { lostByLeaving } from "../../dom/unsaved/atRisk.js";
import { onPersonEdit } from "../../dom/unsaved/person.js";
import { useCommitEffect } from "../../ui/useCommitEffect.js";
import { useHost } from "../context.js";
import { ownerOf } from "./ownerOf.js";

/**
 * The request, marked `stale` and with its record as it is now, while it differs from the page. One
 * that would leave the page lists what is unsaved there.
 */
export function useFreshRequest(request: ConfirmRequest | undefined): ConfirmRequest | undefined {
  const host = useHost();
  const [fresh, setFresh] = useState<{ of: ConfirmRequest; request: ConfirmRequest }>();

  useCommitEffect(() => {
    if (!request) return undefined;
    const leavesPage = builtInOf(ownerOf(request, host)?.declared)?.leavesPage;
    let known = {};
    const compare = (): void => {
      if (request.signal.aborted) return;
      const change = host.promptChange();
      const unsaved = leavesPage ? lostByLeaving(host) : [];
      const news: Partial<ConfirmRequest> = {
        ...(change && { stale: true }),
        ...(change?.record && { record: change.record }),
        ...(unsaved.length > 0 && { unsaved }),
      };
      if (sameJson(news, known)) return;
      known = news;
      setFresh({ of: request, request: { ...request, ...news } });
    };
    const stops = [host.onChange(compare), onPersonEdit(host.notify)];
    if (leavesPage) compare();
    // The page may have changed between the request and this render.
    host.notify();
    return () => stops.forEach((stop) => stop());
  }, [host, request]);

  return fresh && fresh.of === request ? fresh.request : request;
}
