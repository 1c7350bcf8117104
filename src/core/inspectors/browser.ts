import type { Feed, Inspected, PlainEvent } from "./feed.js";
import { announcementOf, type Message, messageAbout } from "./messages.js";

interface Page {
  postMessage(message: Message, origin: string): void;
}

/** The adapter of `createBrowserInspector()`, as far as it is used. */
export interface BrowserAdapter {
  status: string;
  targetWindow: Page | null;
  options: {
    window: {
      addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
    };
    iframe: { contentWindow: Page | null } | null;
    maxDeferredEvents: number;
    serializationDepthLimit: number;
    filter(message: Message): boolean;
    sanitizeContext?(context: unknown): unknown;
    sanitizeEvent?(event: PlainEvent): PlainEvent;
    serialize(message: Message): Message;
    send?(message: Message): void;
  };
}

/**
 * Posts to the inspector's page, under the options that the app gave it. The adapter's own `send`
 * would cut each message, and would replay events to a late page without their actors.
 */
export function feedBrowser(adapter: BrowserAdapter): Feed {
  const { options } = adapter;
  const recent: { actor: Inspected; message: Message }[] = [];
  const live = new Set<Inspected>();
  /** Each actor's announcement, with the state from which its recent messages go on. */
  const announcements = new WeakMap<Inspected, Message>();
  /** The actors that the connected page knows. */
  let told = new WeakSet<Inspected>();

  // An iframe's page can connect before its `load` event, which is when the adapter notes it.
  const post = (message: Message): void =>
    (options.iframe?.contentWindow ?? adapter.targetWindow)?.postMessage(message, "*");

  function send(actor: Inspected, message: Message): void {
    if (!options.filter(message)) return;
    const { snapshot, event } = message;
    if (snapshot && options.sanitizeContext)
      snapshot.context = options.sanitizeContext(snapshot.context);
    if (event && options.sanitizeEvent) message.event = options.sanitizeEvent(event);
    const whole = uncut(
      options.serialize(message) ?? message,
      message,
      options.serializationDepthLimit,
    ) as Message;

    if (message.type === "@xstate.actor") announcements.set(actor, whole);
    else remember(actor, whole);
    if (options.send) options.send(whole);
    else if (adapter.status === "connected") {
      // The parent of a late result may have ended long before the page connected.
      announce(actor);
      if (message.type !== "@xstate.actor") post(whole);
    }
  }

  function remember(actor: Inspected, message: Message): void {
    recent.push({ actor, message });
    const dropped = recent.length > options.maxDeferredEvents && recent.shift();
    if (!dropped || !dropped.message.snapshot) return;
    const known = announcements.get(dropped.actor);
    if (known) announcements.set(dropped.actor, { ...known, snapshot: dropped.message.snapshot });
  }

  function announce(actor: Inspected | undefined): void {
    if (!actor || told.has(actor)) return;
    told.add(actor);
    announce(actor.parent);
    const announcement = announcements.get(actor);
    if (announcement) post(announcement);
  }

  function replay(): void {
    told = new WeakSet();
    for (const actor of live) announce(actor);
    for (const { actor } of recent) announce(actor);
    for (const { message } of recent) post(message);
  }

  options.window.addEventListener("message", ({ data }) => {
    if ((data as PlainEvent | null)?.type === "@statelyai.connected") replay();
  });

  return {
    actor(actor, snapshot) {
      live.add(actor);
      send(actor, announcementOf(actor, snapshot));
    },
    event: (actor, event) => send(actor, messageAbout(actor, { type: "@xstate.event", event })),
    snapshot(actor, snapshot, event) {
      if (snapshot.status !== "active") live.delete(actor);
      send(actor, messageAbout(actor, { type: "@xstate.snapshot", snapshot, event }));
    },
  };
}

const isNested = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

/**
 * The default `serialize` puts "[...]" for any object past the `limit`th key, item or level. It cannot
 * be skipped, because it may be the app's own, which hides something, perhaps with the same mark.
 */
function uncut(cut: unknown, whole: unknown, limit: number, depth = 1, index = 0): unknown {
  if (!isNested(whole) || cut === whole) return cut;
  if (cut === "[...]") return depth > limit || index >= limit ? whole : cut;
  if (!isNested(cut)) return cut;
  Object.keys(whole).forEach((key, at) => {
    if (key in cut) cut[key] = uncut(cut[key], whole[key], limit, depth + 1, at);
  });
  return cut;
}
