import type { Json } from "../../../machines/json.js";
import { messageOf } from "../json/text.js";
import { createCopier, TOO_LARGE } from "./copier.js";
import type { Exposed, Visit } from "./exposed.js";

export type { StateSource } from "./exposed.js";

export interface StateSnapshot {
  readonly values: ReadonlyMap<string, Json>;
  readonly unreadable: ReadonlySet<string>;
  readonly problems: readonly string[];
  readonly visit?: Visit | undefined;
}

const NO_STATE: StateSnapshot = { values: new Map(), unreadable: new Set(), problems: [] };

export function captureState(page: Exposed): StateSnapshot {
  if (page.state.size === 0) return NO_STATE;
  const values = new Map<string, Json>();
  const unreadable = new Set<string>();
  const problems: string[] = [];
  const copy = createCopier();
  let visit: Visit | undefined;

  function note(key: string, problem: string, cause?: unknown): void {
    const message = `The state "${key}" ${problem}.`;
    problems.push(message);
    page.reportOnce(message, cause);
  }

  for (const { key, read, visit: readVisit } of page.state) {
    visit ??= readVisit?.();
    if (values.has(key)) {
      note(key, "is exposed twice, and only the first is read. Give each its own key");
      continue;
    }
    try {
      const { json = null, cut } = copy(read(), key);
      if (cut) note(key, TOO_LARGE);
      values.set(key, json);
    } catch (thrown) {
      unreadable.add(key);
      note(key, `could not be read (${messageOf(thrown)})`, thrown);
    }
  }
  return { values, unreadable, problems, visit };
}
