import type { RecordSource } from "./source.js";

/** One stay on a page of the app. Each navigation makes a new object, even to the same path. */
export interface Visit {
  readonly path: string;
}

/** One exposed value. A hook replaces `read` at each commit. */
export interface StateSource {
  readonly key: string;
  read: () => unknown;
  /** Only the value that names the current page has this. */
  visit?: () => Visit;
}

/** The records and state that the app exposes, and where to report a fault in them. */
export interface Exposed {
  readonly records: ReadonlySet<RecordSource>;
  readonly state: ReadonlySet<StateSource>;
  reportOnce: (message: string, cause?: unknown) => void;
}
