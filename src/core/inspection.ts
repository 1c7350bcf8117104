import type { AnyActorRef, AnyStateMachine, InspectionEvent } from "xstate";
import type { ExecutorOptions, Inspector } from "./executor.types.js";
import { messageOf } from "./json/text.js";
import type { Reporter } from "./reporter.js";

/** Gives the `inspect` option for one actor. `parent` is the actor that started it. */
export type Inspection = (name: string, parent?: AnyActorRef) => (event: InspectionEvent) => void;

export function createInspection(
  { inspect, inspector }: ExecutorOptions,
  { reportOnce }: Reporter,
): Inspection | undefined {
  if (!inspect && !inspector) return undefined;

  function guarded(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      reportOnce(`The inspector threw: ${messageOf(thrown)}`, thrown);
    }
  }

  return (name, parent) => (event) => {
    guarded(() => (typeof inspect === "function" ? inspect(event) : inspect?.next?.(event)));
    if (inspector) guarded(() => feed(inspector, event, name, parent));
  };
}

// `inspector.inspect` waits for an idle callback, which never comes while the page's tab is hidden
// behind the inspector's own. These three methods are synchronous.
function feed(
  inspector: Inspector,
  event: InspectionEvent,
  name: string,
  parent?: AnyActorRef,
): void {
  const actor = event.actorRef as AnyActorRef & { logic: AnyStateMachine };
  if (event.type === "@xstate.snapshot") {
    const { status, value, context, output } = actor.getSnapshot() as Record<string, unknown>;
    const snapshot = { status, value, context, output };
    inspector.snapshot?.(actor.sessionId, snapshot as never, { event: event.event });
  } else if (event.type === "@xstate.event") {
    // An actor has no snapshot yet when it is created, so it is announced as it starts.
    if (event.event.type === "xstate.init") announce(inspector, actor, name, parent);
    inspector.event?.(actor.sessionId, event.event);
  }
}

/** The inspector takes an actor's name from its machine's id, and its parent from `_parent`. */
function announce(
  inspector: Inspector,
  actor: AnyActorRef & { logic: AnyStateMachine },
  name: string,
  parent?: AnyActorRef,
): void {
  const id = name.replace(/[.\\]/g, "_");
  const prefix = `#${actor.logic.id}.`;
  const config = JSON.parse(JSON.stringify(actor.logic.config), (key, value: unknown) => {
    // The inspector cuts a definition at ten levels, which is where these would be.
    if (key === "actions" && Array.isArray(value) && value.length === 1) return value[0] as unknown;
    const isTarget = typeof value === "string" && value.startsWith(prefix);
    return isTarget ? `#${id}.${value.slice(prefix.length)}` : value;
  }) as object;

  const { status, value, context } = actor.getSnapshot() as Record<string, unknown>;
  const standIn = {
    sessionId: actor.sessionId,
    logic: { config: { ...config, id } },
    _parent: parent && { sessionId: parent.sessionId },
  };
  inspector.actor?.(standIn as never, { status, value, context } as never);
}
