import { createBrowserInspector } from "@statelyai/inspect";

/** The real browser inspector, on a window whose new tab is a list of what was posted to it. */
export function inspectorTab(options = {}, { isConnected = true } = {}) {
  const received = [];
  const tab = { postMessage: (message) => received.push(structuredClone(message)) };
  const window = Object.assign(new EventTarget(), { open: () => tab });
  const inspector = createBrowserInspector({ window, url: "about:blank", ...options });

  /** The tab loads, or loads again. */
  function connect() {
    received.length = 0;
    window.dispatchEvent(new MessageEvent("message", { data: { type: "@statelyai.connected" } }));
  }
  if (isConnected) connect();

  /** Each announced actor, with all that came for it. */
  function actors() {
    const found = new Map();
    for (const message of received) {
      const { type, sessionId, parentId } = message;
      if (type === "@xstate.actor") {
        if (found.has(sessionId)) throw new Error(`${message.name} was announced twice.`);
        if (parentId && !found.has(parentId)) throw new Error(`${message.name} has no parent yet.`);
        const parent = found.get(parentId)?.name;
        found.set(sessionId, { ...message, parent, events: [], snapshots: [] });
        continue;
      }
      const actor = found.get(sessionId);
      if (!actor) throw new Error(`${type} came for ${sessionId}, which was not announced.`);
      if (type === "@xstate.event") actor.events.push(message.event);
      else actor.snapshots.push(message.snapshot);
    }
    return [...found.values()];
  }

  return { inspector, received, connect, actors };
}
