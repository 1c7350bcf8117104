import type {
  TurnContext,
  TurnEnding,
  TurnFailure,
  TurnNotice,
} from "../../../machines/turn.types.js";
import { isObject } from "../../core/host.js";

const NOTICES: TurnNotice[] = ["refused", "empty", "length", "cutOff", "tooLong"];
const FAILURES: TurnFailure[] = [
  "offline",
  "notAllowed",
  "notFound",
  "badKey",
  "busy",
  "stalled",
  "fault",
  "rejected",
  "cutOff",
];

export function endingOf({ notice, hasFailed, failure }: TurnContext): TurnEnding | undefined {
  if (notice) return { notice };
  return hasFailed ? { failure: failure ?? "unknown" } : undefined;
}

/** An ending that this release does not know is still a failure, and so can be retried. */
export function readEnding(stored: unknown): TurnEnding | undefined {
  if (!isObject(stored)) return undefined;
  const notice = NOTICES.find((it) => it === stored.notice);
  return notice
    ? { notice }
    : { failure: FAILURES.find((it) => it === stored.failure) ?? "unknown" };
}
