import { type Host, soon } from "../core/host.js";
import type { Policy } from "../core/index.js";
import type { Crash } from "./CrashWatch.js";
import { watchRemoval } from "./fiber.js";

// By executor, since the provider that sees a crash may be a replacement that never mounts.
const crashes = new WeakMap<Host, Crash>();

export function noteCrash(host: Host, crash: Crash): void {
  crashes.set(host, crash);
  soon(host.sweepProviders);
}

/** One provider's life, as its executor is told of it. */
export interface Presence {
  render: (host: Host, policy: Policy | undefined) => void;
  commit: (host: Host, policy: Policy | undefined) => void;
  /** The returned function leaves that executor. */
  join: (host: Host) => () => void;
  /** Says that the next departure is an unmount, and not a move to another executor. */
  willUnmount: () => void;
  /** Follows a class component of the provider. The returned function leaves if that was removed. */
  follow: (component: object | null) => () => void;
}

export function createPresence(): Presence {
  let latest: Policy | undefined;
  let leave: (() => void) | undefined;
  let isUnmounting = false;
  let wasRemoved: (() => boolean) | undefined;

  function leaveIfGone(): void {
    if (!wasRemoved?.()) return;
    isUnmounting = true;
    leave?.();
  }

  return {
    render(host, policy) {
      // No effect runs if the first render suspends or crashes, and calls may come meanwhile.
      if (policy && !leave) host.announcePolicy(policy);
    },
    commit(host, policy) {
      latest = policy;
      crashes.delete(host);
    },
    join(host) {
      const remove = host.addProvider(() => latest, leaveIfGone);
      isUnmounting = false;
      return (leave = () => {
        const crash = crashes.get(host);
        crashes.delete(host);
        remove(!isUnmounting);
        // React may recover by rendering again, so an error is a crash only once the tree is gone.
        if (crash) soon(() => host.notifyCrash(crash.thrown));
      });
    },
    willUnmount: () => void (isUnmounting = true),
    follow(component) {
      // A ref is empty while a fallback hides its component, which is still the same one.
      if (component) wasRemoved = watchRemoval(component);
      return leaveIfGone;
    },
  };
}
