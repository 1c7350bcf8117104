// Keeps a listing of the page's tools current for a caller that cannot ask for one with each request.
import {
  type Access,
  commitsInARow,
  hostOf,
  type Inquiry,
  mayBePolicysEcho,
  noAccess,
  sameJson,
} from "./core/host.js";
import type { Caller, Executor } from "./core/index.js";

export interface Following {
  /** Present if the latest listing had to wait for an async policy. It resolves once that is offered. */
  offered: () => Promise<void> | undefined;
  stop: () => void;
}

/**
 * Offers the listing, without what the policy withholds from `caller`, whenever it may have changed.
 * While an async policy makes up its mind about new tools, `offerEarly` gets what is allowed so far.
 */
export function followTools<Listing>(
  executor: Executor,
  caller: Caller,
  list: (access?: Access) => Listing,
  offer: (listing: Listing) => void,
  offerEarly?: (listing: Listing) => void,
): Following {
  const host = hostOf(executor);
  const hasPolicy = (): boolean => host.page.policies.list().length > 0;
  let hadPolicy = false;
  /** Whether a policy could take anything out of the listing. */
  let mayWithhold = false;
  let latest: Inquiry | undefined;
  let offered: Promise<void> | undefined;
  let commits = { inARow: 0, at: 0 };

  function offerAllowed(isNew = false): void {
    const inquiry = (latest = host.askAccess(caller));
    function offerAll(): void {
      if (inquiry === latest) offer(list(inquiry?.access()));
    }
    offered = inquiry?.answered?.then(offerAll).catch(host.report);
    if (!offered) offerAll();
    else if (isNew) offerEarly?.(list(inquiry?.access()));
  }

  function offerNewTools(): void {
    const whole = list();
    hadPolicy = hasPolicy();
    mayWithhold = hadPolicy && !sameJson(whole, list(noAccess(host.page)));
    if (mayWithhold) return offerAllowed(true);
    latest = offered = undefined;
    offer(whole);
  }

  function followCommit(): void {
    const at = host.now();
    commits = { inARow: commitsInARow(commits.inARow, at - commits.at), at };
    if (!mayBePolicysEcho(commits.inARow)) offerAllowed();
  }

  const unsubscribe = executor.subscribe((event) => {
    if (event.type === "tools") offerNewTools();
    else if (mayWithhold && event.call.caller === caller && event.call.receipt) offerAllowed();
  });
  const stopFollowing = host.onChange(() => {
    if (hasPolicy() !== hadPolicy) offerNewTools();
    // A policy may change with any commit. An async one may ask a server, which that would flood.
    else if (mayWithhold && !latest?.answered) followCommit();
  });
  offerNewTools();
  return {
    offered: () => offered,
    stop() {
      latest = offered = undefined;
      unsubscribe();
      stopFollowing();
    },
  };
}
