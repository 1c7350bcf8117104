import { type AnyAction, type Host, soon } from "../core/host.js";

/**
 * Other libraries ask for approval with a key such as `needsApproval`. It may be the app's own, so
 * the declaration is accepted, but its author should know that nobody will be asked.
 */
export function reportGuessedKey(host: Host, action: AnyAction): void {
  if (action.confirm !== undefined || action.kind === "danger" || action.ask || action.handoff)
    return;
  const [key] =
    Object.entries(action).find(
      ([name, value]) => value && /^(needs?|requires?)_?(approval|confirm(ation)?)$/i.test(name),
    ) ?? [];
  if (!key) return;
  const message = `Action "${action.id}" runs without asking, because the key "${key}" is unknown. Did you mean \`confirm: "always"\`?`;
  // Not during the render, since `onError` may set state.
  soon(() => host.reportOnce(message));
}
