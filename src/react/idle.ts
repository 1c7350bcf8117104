import * as React from "react";
import { inNextTask, isThenable } from "../core/host.js";
import { topFiberOf } from "./fiber.js";

/*
 * This file reads React's internals, because no public API says that nothing is pending.
 * It only saves time. With any React that the tests do not run on, or a browser without
 * `scheduler.postTask`, it never answers "idle", and the probe takes its public route.
 */

interface SharedInternals {
  /** Called when a transition's function returns. Each renderer adds itself to the chain. */
  S: ((transition: unknown, returned: unknown) => void) | null;
}

const INTERNALS = "__CLIENT_INTERNALS_DO_NOT_USE_OR_WARN_USERS_THEY_CANNOT_UPGRADE";

let asyncActions: Set<unknown> | undefined;

/**
 * For a mounted class component, returns a function that calls `onAnswer(true)` if its root has
 * nothing to render now, and still has nothing once every pending promise callback has run.
 */
export function watchIdle(component: object | null): (onAnswer: (isIdle: boolean) => void) => void {
  const { scheduler } = globalThis as Partial<typeof globalThis>;
  if (!scheduler?.postTask || !/^1[89]\.3\.\d+$/.test(React.version)) {
    return (onAnswer) => onAnswer(false);
  }
  const actions = (asyncActions ??= trackAsyncActions());
  const root = topFiberOf(component);
  const isIdle = (): boolean => root?.stateNode?.pendingLanes === 0 && actions.size === 0;

  return (onAnswer) => {
    if (!isIdle()) return onAnswer(false);
    inNextTask(() => onAnswer(isIdle()));
  };
}

/** An async action that has yet to set any state leaves no mark on the root. React 18 has none. */
function trackAsyncActions(): Set<unknown> {
  const pending = new Set<unknown>();
  const shared = Reflect.get(React, INTERNALS) as SharedInternals | undefined;
  if (!shared) return pending;
  const next = shared.S;
  shared.S = (transition, returned) => {
    next?.(transition, returned);
    if (!isThenable(returned)) return;
    const forget = (): void => void pending.delete(returned);
    pending.add(returned);
    returned.then(forget, forget);
  };
  return pending;
}
