import type { Exposed } from "../records/exposed.js";
import { captureSlices } from "../records/slice.js";
import type { RecordSource } from "../records/source.js";
import type { Runtime } from "../runtime.js";

// A chat is busy for as long as it waits for the flow.
const BUSY = '[aria-busy="true"]:not([data-surehand-ui], [data-surehand-ui] *)';

/** Whether the page says that more is on its way, so that a missing action may still arrive. */
export function isLoading(page: Exposed & Pick<Runtime, "uis">): boolean {
  return isBusy(page) || unloadedLists(page).length > 0;
}

export function isBusy({ uis }: Pick<Runtime, "uis">): boolean {
  const busy = [...uis].flatMap((ui) => [...(ui.document?.querySelectorAll(BUSY) ?? [])]);
  return busy.some((element) => element.checkVisibility?.() ?? true);
}

export function unloadedLists(page: Exposed): RecordSource[] {
  return [...captureSlices(page)].filter(([, { view }]) => view === null).map(([source]) => source);
}
