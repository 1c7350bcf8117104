import { pathnameOf, queryOf } from "./paths.js";

/** The path and query in the address bar. A hash router keeps them after the `#`. */
export function readAddress(): string {
  const { hash, pathname, search } = location;
  return hash.startsWith("#/") ? hash.slice(1) : pathname + search;
}

/**
 * The query of the current page. If the app passes only a pathname, the address bar has the query,
 * unless the router keeps its location in memory.
 */
export function shownQuery(current: string): URLSearchParams | undefined {
  if (current.includes("?")) return queryOf(current);
  const address = readAddress();
  return pathnameOf(address).endsWith(pathnameOf(current)) ? queryOf(address) : undefined;
}
