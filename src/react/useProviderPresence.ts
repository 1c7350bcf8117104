import { useEffect, useInsertionEffect, useState } from "react";
import type { Host } from "../core/host.js";
import type { Policy } from "../core/index.js";
import { createPresence } from "./presence.js";

/** Keeps a provider's policy in force, and tells the executor when and how the provider has gone. */
export function useProviderPresence(
  host: Host,
  policy: Policy | undefined,
  landmark: { readonly current: object | null },
): void {
  const [presence] = useState(createPresence);
  presence.render(host, policy);

  // Unlike layout effects, these stay in force while Suspense or Activity hides the tree.
  useInsertionEffect(() => presence.commit(host, policy));
  useInsertionEffect(() => presence.willUnmount, [presence]);
  useInsertionEffect(() => presence.join(host), [presence, host]);
  // Some Reacts skip their clean-ups in a suspended tree. All run this one, but later.
  useEffect(() => presence.follow(landmark.current), [presence, landmark]);
}
