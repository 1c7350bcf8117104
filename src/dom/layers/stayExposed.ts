const HIDING = ["aria-hidden", "inert"];

/** Modals hide the body's other children from screen readers, or make them inert. This undoes it. */
export function stayExposed(host: HTMLElement, signal: AbortSignal): void {
  // The `aria-hidden` package, which Radix uses, leaves live regions alone.
  host.setAttribute("aria-live", "off");
  const observer = new MutationObserver(() => HIDING.forEach((name) => host.removeAttribute(name)));
  observer.observe(host, { attributeFilter: HIDING });
  signal.addEventListener("abort", () => observer.disconnect());
}
