import type { ReactElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import type { Sample } from "../stats.ts";

/** Renders at once, in a root of its own. Returns a way to take it down. */
export function show(element: ReactElement): { container: HTMLElement; remove: () => void } {
  const container = document.body.appendChild(document.createElement("div"));
  const root = createRoot(container);
  flushSync(() => root.render(element));
  return {
    container,
    remove() {
      root.unmount();
      container.remove();
    },
  };
}

/** After the next frame, so that no sample pays for the layout that the one before it left. */
export function quiet(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** Samples are spaced as an agent's calls are, so each finds the processor cold. */
export function timed(work: () => unknown): Sample {
  return async () => {
    await quiet();
    const start = performance.now();
    const result = work();
    if (result instanceof Promise) await result;
    return performance.now() - start;
  };
}

/** A figure for work that did not happen would be worthless. */
export function ensure(holds: unknown, what: string): void {
  if (!holds) throw new Error(`The benchmark went wrong: ${what}`);
}

/** Enough for a steady median, in a few seconds. */
export function samplesFor(rows: number): number {
  return rows > 1_000 ? 15 : 50;
}
