import type { Feed, PlainEvent, PlainSnapshot } from "./feed.js";
import { announcementOf, type Message } from "./messages.js";

/** An inspector of `@statelyai/inspect`, as far as it is used. On a server it has none of this. */
export interface AdapterInspector {
  adapter?: { send(message: Message): void };
  event?(sessionId: string, event: PlainEvent): void;
  snapshot?(sessionId: string, snapshot: PlainSnapshot, info: { event: PlainEvent }): void;
}

/** For an inspector on a WebSocket, or on an adapter of the app's own. */
export function feedAdapter(inspector: AdapterInspector): Feed {
  return {
    // This message passes no sanitizer, so the context is left to the snapshot that follows.
    actor: (actor, { status, value }) =>
      inspector.adapter?.send(announcementOf(actor, { status, value })),
    event: ({ sessionId }, event) => inspector.event?.(sessionId, event),
    snapshot: ({ sessionId }, snapshot, event) =>
      inspector.snapshot?.(sessionId, snapshot, { event }),
  };
}
