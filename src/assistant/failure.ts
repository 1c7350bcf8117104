import type { TurnFailure } from "../../machines/turn.types.js";
import { isObject } from "../core/host.js";

// What the gateway can say of its provider, in a `data-failure` part.
const FROM_GATEWAY: TurnFailure[] = ["stalled", "badKey", "busy", "fault", "rejected", "cutOff"];

export function failureOfPart(data: unknown): TurnFailure | undefined {
  return FROM_GATEWAY.find((failure) => isObject(data) && data.failure === failure);
}

/** What it means that the app's own server, or a proxy before it, answered with this status. */
export function failureOfStatus(status: number): TurnFailure {
  if (status === 401 || status === 403) return "notAllowed";
  if (status === 404 || status === 405) return "notFound";
  if (status === 408 || status === 504) return "stalled";
  if (status === 429) return "busy";
  return status >= 500 ? "fault" : "rejected";
}
