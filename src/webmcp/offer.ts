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
  const running = new Set<Promise<unknown>>();
  let wasCalled = false;

  const executeAndTrack: Execute = (input, options) => {
    const receipt = execute(input, options);
    wasCalled = true;
    running.add(receipt);
    void receipt.then(() => running.delete(receipt));
    return receipt;
  };

  async function register(): Promise<void> {
    const predecessor = leaving.get(listing.name);
    if (predecessor) await predecessor;
    if (signal.aborted) return;
    await context.registerTool({ ...listing, execute: executeAndTrack }, { signal });
  }

  async function leaveWhenIdle(): Promise<void> {
    do await Promise.all(running).then(nextTask);
    while (running.size > 0);
    leaving.delete(listing.name);
    registration.abort();
  }

  // Withdrawing a tool whose registration is under way rejects it, which is no fault.
  register().catch((thrown: unknown) => signal.aborted || onRefused(thrown));
  return () => {
    // Even a call that has just ended may not have reached its caller yet.
    if (wasCalled) leaving.set(listing.name, leaveWhenIdle());
    else registration.abort();
  };
}

/** By then a result has passed along every promise to its caller. */
function nextTask(): Promise<void> {
  // With no delay, since Chromium throttles any other timer in a hidden tab.
  return new Promise((resolve) => setTimeout(resolve));
}
