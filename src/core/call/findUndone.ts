import type { Entry, History } from "../history/history.js";
import { messageOf } from "../json/text.js";

/**
 * The call that an undo names. A model may undo only its own calls. The app may undo any, unless
 * several other callers used that `callId`.
 */
export function findUndone(
  history: History,
  callId: unknown,
  caller: string,
  isAnyCaller?: boolean,
): Entry | null {
  const named = history.list().filter((call) => call.callId === messageOf(callId));
  const call = named.find((it) => it.caller === caller) ?? (isAnyCaller && !named[1] && named[0]);
  return (call && history.entryOf(call)) || null;
}
