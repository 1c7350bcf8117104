// The state that is graded if `setUp` gives none: what the page exposes.
import { captureSlices, captureState, type Host } from "../core/host.js";

const ADVICE = "Return a `state` from setUp.";

/** Each type's records by id, and each exposed value by its key. */
export function exposedState({ page }: Host): object {
  const types = new Map<string, Map<string, object>>();
  const { values, problems: stateProblems } = captureState(page);
  const slices = [...captureSlices(page).values()];
  // A change could hide in what was not read.
  const [problem] = [...stateProblems, ...slices.flatMap(({ problems }) => problems)];
  if (problem) throw new Error(problem);
  for (const { type = "records", keys, rows } of slices) {
    const known = types.get(type) ?? new Map<string, object>();
    types.set(type, known);
    keys.list.forEach((id, index) => known.set(id, { ...known.get(id), ...rows[index] }));
  }
  const shared = [...types.keys()].find((type) => values.has(type));
  if (shared) throw new Error(`"${shared}" names both records and state. ${ADVICE}`);
  return new Map<string, unknown>([...values, ...types]);
}

/** Throws for a page that could not show what a call changes. */
export function checkExposed({ page: { records, state, resources } }: Host): void {
  const [type] = resources.keys();
  if (type)
    throw new Error(`The "${type}" rows are on a server, so they cannot be graded. ${ADVICE}`);
  if (records.size + state.size === 0) {
    throw new Error(`The page exposes no records or state, so nothing can be graded. ${ADVICE}`);
  }
}

/** What `exposedViews` gives for a type whose lists declare no `view`. */
export const WHOLE_VIEW = JSON.stringify("all");

/** Which slice of each type's records the page holds. */
export function exposedViews({ page }: Host): Map<string, string> {
  const views = new Map<string, string[]>();
  for (const { type = "records", view } of captureSlices(page).values()) {
    views.set(type, [...new Set([...(views.get(type) ?? []), JSON.stringify(view)])]);
  }
  return new Map([...views].map(([type, all]) => [type, all.sort().join()]));
}
