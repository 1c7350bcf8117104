import { proseIn } from "./prose.js";

export const MESSAGE = '[role="alert"], [role="status"]';
const LIVE_REGION = `${MESSAGE}, [aria-live="polite"], [aria-live="assertive"]`;

/** Each live region with its own text. The text of a region inside it belongs to that one. */
export function readRegions(): [region: Element, nodes: Text[]][] {
  return [...document.querySelectorAll(LIVE_REGION)].map((region) => [
    region,
    proseIn(region).filter((node) => node.parentElement?.closest(LIVE_REGION) === region),
  ]);
}

/** Calls the listener whenever a region may have changed. Returns a way to stop. */
export function watchRegions(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden", "open", "role"],
  });
  return () => observer.disconnect();
}
