import { messageOf } from "../json/text.js";
import type { Part } from "../part.js";
import type { Runtime } from "../runtime.js";
import type { Call } from "./call.js";

export type Needed = (Part<unknown> | false | undefined)[];

export function isMissing(part: Needed[number]): part is Part<unknown> {
  return !!part && !part.module;
}

/** Does `work` at once if the parts are there. If one fails to download, the call ends instead. */
export function whenLoaded(
  needed: Needed,
  { send }: Call,
  { report }: Pick<Runtime, "report">,
  work: () => void,
): void {
  const missing = needed.filter(isMissing);
  if (missing.length === 0) return work();
  const fail = (type: "part.failed" | "effect.threw") => (thrown: unknown) => {
    report(thrown);
    send({ type, detail: messageOf(thrown) });
  };
  Promise.all(missing.map((part) => part.load()))
    .then(work, fail("part.failed"))
    .catch(fail("effect.threw"));
}
