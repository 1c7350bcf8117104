import type { AnyActorRef, AnyStateMachine, InspectionEvent } from "xstate";
import type { ExecutorOptions, Inspector } from "./executor.types.js";
import { type AdapterInspector, feedAdapter } from "./inspectors/adapter.js";
import { type BrowserAdapter, feedBrowser } from "./inspectors/browser.js";
import type { Feed, Inspected, PlainSnapshot } from "./inspectors/feed.js";
import { feedSdk, type SdkInspector } from "./inspectors/sdk.js";
import { messageOf } from "./json/text.js";
import type { Reporter } from "./reporter.js";

/** Gives the `inspect` option for one actor. `parent` is the actor that started it. */
export type Inspection = (name: string, parent?: AnyActorRef) => (event: InspectionEvent) => void;

type ChartActor = AnyActorRef & { logic: AnyStateMachine };

export function createInspection(
  { inspect, inspector }: ExecutorOptions,
  { reportOnce }: Reporter,
): Inspection | undefined {
  if (!inspect && !inspector) return undefined;
  const feed = inspector && feedOf(inspector);
  const known = new WeakMap<AnyActorRef, Inspected>();

  function guarded(work: () => void): void {
    try {
      work();
    } catch (thrown) {
      reportOnce(`The inspector threw: ${messageOf(thrown)}`, thrown);
    }
  }

  function tell(to: Feed, event: InspectionEvent, name: string, parent?: AnyActorRef): void {
    if (event.type !== "@xstate.event" && event.type !== "@xstate.snapshot") return;
    const ref = event.actorRef as ChartActor;
    let actor = known.get(ref);
    // An actor has no snapshot yet when it is created, so it is announced with its first event.
    if (!actor) {
      const definition = definitionOf(ref.logic);
      actor = { sessionId: ref.sessionId, name, definition, parent: parent && known.get(parent) };
      known.set(ref, actor);
      to.actor(actor, snapshotOf(ref));
    }
    if (event.type === "@xstate.event") to.event(actor, copyOf(event.event));
    else to.snapshot(actor, snapshotOf(ref), copyOf(event.event));
  }

  return (name, parent) => (event) => {
    guarded(() => (typeof inspect === "function" ? inspect(event) : inspect?.next?.(event)));
    if (feed) guarded(() => tell(feed, event, name, parent));
  };
}

// No feed uses `inspector.inspect`. That of `@statelyai/inspect` waits for an idle callback, which
// never comes while the page's tab is hidden behind the inspector's own.
function feedOf(inspector: Inspector): Feed {
  if (typeof inspector === "function" || "next" in inspector) {
    throw new TypeError("Pass the inspector itself as `inspector`, and not its `inspect`.");
  }
  if ("attach" in inspector) return feedSdk(inspector as SdkInspector);
  const { adapter } = inspector;
  return adapter && "targetWindow" in adapter
    ? feedBrowser(adapter as BrowserAdapter)
    : feedAdapter(inspector as AdapterInspector);
}

const definitions = new WeakMap<object, string>();

function definitionOf({ config }: AnyStateMachine): string {
  if (!definitions.has(config)) definitions.set(config, JSON.stringify(config));
  return definitions.get(config) as string;
}

function snapshotOf(actor: AnyActorRef): PlainSnapshot {
  const { status, value, context, output } = actor.getSnapshot() as PlainSnapshot;
  return copyOf({ status, value, context, output });
}

/** An app's sanitizer may change what it is given, and must not change the call. */
function copyOf<Value>(value: Value): Value {
  return JSON.parse(JSON.stringify(value)) as Value;
}
