import type { Entry } from "../history/history.js";
import type { Call } from "./call.js";

/** What stands in for `run`, if a test has the call skip it. That holds for its steps and rows too. */
export function standInOf({ entry, parent }: Call): Entry["standIn"] {
  return parent ? standInOf(parent) : entry.standIn;
}
