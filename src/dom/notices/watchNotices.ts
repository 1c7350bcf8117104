import type { NoticeWatch } from "../../core/host.js";
import { MESSAGE, readRegions, watchRegions } from "../liveRegions.js";
import { isNewSince, joinProse, snapshotOf } from "../prose.js";

/** Far more than a receipt holds. It only keeps a ticking counter from filling the memory. */
const MAX_KEPT = 100;

/** Collects the alerts and status messages that appear from now on, even for a moment. */
export function watchNotices(): NoticeWatch {
  const notices = new Set<string>();
  let known = snapshotOf(readRegions().flatMap(([, nodes]) => nodes));

  function look(): void {
    const regions = readRegions();
    for (const [region, nodes] of regions) {
      const added = nodes.filter((node) => isNewSince(known, node));
      // A message is read whole. Any other live region is a list, to which toasts are added.
      const isWhole = added.length > 0 && region.matches(`${MESSAGE}, [aria-atomic="true"]`);
      const text = joinProse(isWhole ? nodes : added);
      if (text) notices.add(text);
    }
    for (const oldest of notices) if (notices.size > MAX_KEPT) notices.delete(oldest);
    known = snapshotOf(regions.flatMap(([, nodes]) => nodes));
  }

  const stop = watchRegions(look);
  return {
    read() {
      look();
      return [...notices];
    },
    stop,
  };
}
