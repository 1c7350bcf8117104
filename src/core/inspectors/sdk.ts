import type { Feed, Inspected, PlainEvent, PlainSnapshot } from "./feed.js";

/** What `createInspector()` of `@statelyai/sdk/inspect` returns, as far as it is used. */
export interface SdkInspector {
  attach: unknown;
  actor(id: string, options: { machine: unknown; snapshot: PlainSnapshot; parent?: string }): void;
  event(id: string, event: PlainEvent): void;
  snapshot(id: string, snapshot: PlainSnapshot, event: PlainEvent): void;
  stop(id: string): void;
}

// The SDK shows an actor's id as its name, and names repeat.
const idOf = ({ name, sessionId }: Inspected): string => `${name} ${sessionId}`;

/** Uses the SDK's manual methods, because its `inspect` drops the context and knows no parents. */
export function feedSdk(inspector: SdkInspector): Feed {
  return {
    actor: (actor, snapshot) =>
      inspector.actor(idOf(actor), {
        machine: JSON.parse(actor.definition),
        snapshot,
        ...(actor.parent && { parent: idOf(actor.parent) }),
      }),
    event: (actor, event) => inspector.event(idOf(actor), event),
    snapshot(actor, snapshot, event) {
      inspector.snapshot(idOf(actor), snapshot, event);
      if (snapshot.status !== "active") inspector.stop(idOf(actor));
    },
  };
}
