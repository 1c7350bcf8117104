import type { Execute, ModelContext, ToolListing } from "./modelContext.js";

/** Withdrawn tools that still owe a receipt, by name. Each promise resolves once its name is free. */
const leaving = new Map<string, Promise<void>>();

/**
 * Registers one tool, and returns a way to withdraw it. Some implementations of WebMCP reject a
 * call whose tool unregisters, so a withdrawn tool stays until its calls have ended, and a
 * successor of the same name waits for it.
 */
export function offerTool(
  context: ModelContext,
  listing: ToolListing,
  execute: Execute,
  onRefused: (cause: unknown) => void,
): () => void {
  const registration = new AbortController();
  const { signal } = registration;
  const running = new Set<Promise<void>>();

  const executeAndTrack: Execute = (input, options) => {
    const receipt = execute(input, options);
    const delivered: Promise<void> = receipt
      .then(nextTask)
      .then(() => void running.delete(delivered));
    running.add(delivered);
    return receipt;
  };

  async function register(): Promise<void> {
    const predecessor = leaving.get(listing.name);
    if (predecessor) await predecessor;
    if (signal.aborted) return;
    await context.registerTool({ ...listing, execute: executeAndTrack }, { signal });
  }

  async function leaveWhenIdle(): Promise<void> {
    while (running.size > 0) await Promise.all(running);
    leaving.delete(listing.name);
    registration.abort();
  }

  // Withdrawing a tool whose registration is under way rejects it, which is no fault.
  register().catch((thrown: unknown) => signal.aborted || onRefused(thrown));
  return () => {
    if (running.size === 0) registration.abort();
    else leaving.set(listing.name, leaveWhenIdle());
  };
}

/** By then a result has passed along every promise to its caller. A hidden tab would delay a timer. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(undefined);
  });
}
