import type { Inspected, PlainEvent, PlainSnapshot } from "./feed.js";

/** A message in the protocol of `@statelyai/inspect`. */
export interface Message {
  type: `@xstate.${"actor" | "event" | "snapshot"}`;
  snapshot?: PlainSnapshot;
  event?: PlainEvent;
}

const rootOf = (actor: Inspected): Inspected => (actor.parent ? rootOf(actor.parent) : actor);

export function messageAbout(actor: Inspected, content: Message): Message {
  const envelope = {
    _version: "0.7.2",
    id: null,
    sessionId: actor.sessionId,
    rootId: rootOf(actor).sessionId,
    createdAt: String(Date.now()),
  };
  return { ...envelope, ...content };
}

/** The package's own `actor()` names every actor after its chart, and drops the `parentId` it is given. */
export function announcementOf(actor: Inspected, snapshot: PlainSnapshot): Message {
  const { name, definition, parent } = actor;
  const content = { name, definition, parentId: parent?.sessionId, snapshot };
  return messageAbout(actor, { type: "@xstate.actor", ...content });
}
