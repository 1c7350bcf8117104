/**
 * Adds a constructed stylesheet until `signal` aborts. Unlike a `<style>` element, it needs no
 * allowance in a Content-Security-Policy.
 *
 * @returns a function that replaces the rules
 */
export function adoptStyles(
  root: Document | ShadowRoot,
  css: string,
  signal: AbortSignal,
): (css: string) => void {
  // jsdom has no constructed stylesheets, and no layout that would need them.
  if (!root.adoptedStyleSheets) return () => {};
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  signal.addEventListener("abort", () => {
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((other) => other !== sheet);
  });
  return (rules) => sheet.replaceSync(rules);
}
