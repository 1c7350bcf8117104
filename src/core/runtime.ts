import type { Timeouts } from "../../machines/timeouts.js";
import { createRegistry, type Registry } from "./actions/registry.js";
import { createPolicies, type Policies } from "./approval/policies.js";
import { createPrompts, type Prompts } from "./approval/prompts.js";
import { soon } from "./attempt.js";
import { createEmitter, type Emitter } from "./emitter.js";
import type { Clock, ExecutorOptions, UnsavedValue } from "./executor.types.js";
import { type Claims, createClaims } from "./history/claims.js";
import { createHistory, type Entry, type History } from "./history/history.js";
import { createInspection, type Inspection } from "./inspection.js";
import { observeTimings } from "./outcome/timings.js";
import type { Intent, Journal, NoticesPort, ScopesPort, UiPort } from "./ports.js";
import type { StateSource } from "./records/exposed.js";
import type { RecordSource } from "./records/source.js";
import { createReporter, type Reporter } from "./reporter.js";
import type { Resource } from "./resources/resource.js";
import { createLocks, type Locks } from "./scheduler/locks.js";
import { createQueue, type Queue } from "./scheduler/queue.js";
import { createSecrets, type Secrets } from "./secrets/secrets.js";
import {
  type Limits,
  refuseUnknownOptions,
  resolveLimits,
  resolveLogging,
  resolveRequests,
  resolveTimeouts,
} from "./settings.js";

/** What one executor owns. It is private to the core, and each function picks the parts it uses. */
export interface Runtime extends Reporter {
  readonly timeouts: Timeouts;
  readonly limits: Limits;
  readonly clock: Clock;
  readonly now: () => number;
  readonly inspection: Inspection | undefined;
  readonly onAudit: ExecutorOptions["onAudit"];
  readonly tracer: ExecutorOptions["tracer"];
  readonly requests: NonNullable<ExecutorOptions["requests"]>;

  // What the app declares.
  readonly registry: Registry;
  readonly records: Set<RecordSource>;
  readonly state: Set<StateSource>;
  readonly exposedResources: Set<Resource>;
  /** The newest of those for each type. */
  readonly resources: ReadonlyMap<string, Resource>;
  scopes?: ScopesPort;
  /** `useNotices` adds this, so that other apps carry nothing for it. */
  notices?: Set<NoticesPort>;
  readonly uis: Set<UiPort>;
  /** Fires once after any number of `notify` calls in one turn. */
  readonly changes: Emitter;
  readonly notify: () => void;
  /** Fires with the error when a provider's whole tree has crashed. */
  readonly crashes: Emitter<unknown>;

  // Who allows a call.
  readonly policies: Policies;
  readonly prompts: Prompts;
  /** What the person allowed until reload, by action and caller. */
  readonly remembered: Set<string>;
  /** The unsaved values that a call puts at risk. A prompt adds this, and so do the tools that drive forms. */
  unsavedOf?: (call: Intent) => UnsavedValue[];

  // When a call may run.
  readonly queue: Queue;
  readonly locks: Locks;
  /** `isInsideRun` says whether the app's `run` is on the stack. */
  readonly status: { isInsideRun: boolean; isDisposed: boolean };

  // What outlasts a call.
  readonly history: History;
  readonly claims: Claims;
  /** The writes whose outcome stayed unknown, by action, row and arguments. */
  readonly unknownWrites: Map<string, Entry>;
  /** By `callId`. The assistant adds one for as long as its call is live. */
  readonly journals: Map<string, Journal>;
  readonly secrets: Secrets;
}

/** The callbacks of the executor's own timers, which a driver must not take for the app's. */
export const ownTimers = new WeakSet<object>();

// Looked up at each use, so that a test's fake timers apply.
const realClock: Clock = {
  setTimeout(work, milliseconds) {
    ownTimers.add(work);
    return setTimeout(work, milliseconds);
  },
  clearTimeout: (id) => clearTimeout(id as number),
};

export function createRuntime(options: ExecutorOptions): Runtime {
  refuseUnknownOptions(options);
  const secrets = createSecrets();
  const reporter = createReporter(options.onError ?? ((error) => console.error(error)), secrets);
  const limits = resolveLimits(options.limits);
  const changes = createEmitter(reporter.report);
  const now = (): number => options.clock?.now?.() ?? performance.now();
  let announcing = false;
  // What the page sends before any call shows which of its requests are polls.
  if (options.requests !== false) observeTimings();

  function notify(): void {
    if (announcing || changes.listeners.size === 0) return;
    // Deferred, because a commit's other hooks have yet to hand over their fresh callbacks.
    announcing = true;
    soon(() => {
      announcing = false;
      changes.emit();
    });
  }

  return {
    ...reporter,
    timeouts: resolveTimeouts(options.timeouts),
    limits,
    clock: options.clock ?? realClock,
    now,
    inspection: createInspection(options, reporter),
    ...resolveLogging(options),
    requests: resolveRequests(options.requests),
    registry: createRegistry(notify),
    records: new Set(),
    state: new Set(),
    exposedResources: new Set(),
    get resources() {
      return new Map([...this.exposedResources].map((resource) => [resource.type, resource]));
    },
    uis: new Set(),
    changes,
    notify,
    crashes: createEmitter<unknown>(reporter.report),
    policies: createPolicies(options.policy),
    prompts: createPrompts(),
    remembered: new Set(),
    queue: createQueue(),
    locks: createLocks(now, notify),
    status: { isInsideRun: false, isDisposed: false },
    history: createHistory(limits.history, now, reporter.report),
    claims: createClaims(limits.callIds),
    unknownWrites: new Map(),
    journals: new Map(),
    secrets,
  };
}

/** Adds `member` to one of the runtime's sets until the returned function is called. */
export function attach<Member>(
  { notify }: Pick<Runtime, "notify">,
  set: Set<Member>,
  member: Member,
): () => void {
  set.add(member);
  notify();
  return () => {
    set.delete(member);
    notify();
  };
}
