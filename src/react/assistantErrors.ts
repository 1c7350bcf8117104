import type { Host } from "../core/host.js";

const KEPT = 10;

// How the assistant's failures reach the devtools, when neither may import the other.
const errors = new WeakMap<Host, string[]>();

/** Hands the developer's detail of a failed reply to `onError`, and keeps it for the devtools. */
export function reportAssistantError(host: Host, error: Error): void {
  const { message } = host.page.secrets.vault?.maskError(error) ?? error;
  errors.set(host, [message, ...assistantErrorsOf(host)].slice(0, KEPT));
  host.report(error);
}

/** The latest ones, newest first. */
export function assistantErrorsOf(host: Host): string[] {
  return errors.get(host) ?? [];
}
