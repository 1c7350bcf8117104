// The messages that a page shows outside a form. An alert there is as often good news as bad.
import { readRegions } from "../notices/watchNotices.js";
import { isNewSince, joinProse, type ProseSnapshot, snapshotOf } from "../prose.js";
import { toneOfMessage } from "./tone.js";

// For a toast that has no style. In any other language, such an alert is only quoted in a warning.
const FAILURE = /^(error|failed|unable to)\b|could ?n.?.t|not (been )?saved|went wrong|failed\W*$/i;

export function noteToasts(): ProseSnapshot {
  return snapshotOf(readRegions().flatMap(([, nodes]) => nodes));
}

/** The new messages that look like errors, and the new alerts that may be either. */
export function newToasts(
  form: HTMLFormElement,
  since: ProseSnapshot,
): { errors: string[]; doubtful: string[] } {
  const toasts = { errors: [] as string[], doubtful: [] as string[] };
  for (const [region, nodes] of readRegions()) {
    const added = nodes.filter((node) => isNewSince(since, node) && !form.contains(node));
    const text = joinProse(added);
    if (!text) continue;
    const tones = added.map((node) => toneOfMessage(node, region));
    if (tones.includes("green")) continue;
    if (tones.includes("red") || FAILURE.test(text)) toasts.errors.push(text);
    else if (region.matches('[role="alert"]')) toasts.doubtful.push(text);
  }
  return toasts;
}
