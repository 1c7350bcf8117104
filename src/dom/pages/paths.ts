import type { Action } from "../../core/index.js";

const MAX_LENGTH = 2_000;

/** A page that the agent may open. */
export interface Page extends Pick<Action, "description"> {
  /** `:id` stands for one segment, `:id?` for an optional one, and a final `*` for any number. */
  path: string;
  /** What the person or the agent can do there, for the model. */
  desc: string;
  /** The ids of the actions that this page has, so that the model knows where a tool lives. */
  actions?: readonly string[];
}

/** Why `path` may not be opened, as a phrase for the model. */
export function pathProblem(path: string, pages: readonly Page[]): string | undefined {
  if (path.length > MAX_LENGTH) return `expected at most ${MAX_LENGTH} characters`;
  // A browser reads a backslash as a slash and drops tabs and newlines, which can change the host.
  if (!/^\/(?!\/)/.test(path) || /[\\\p{Cc}]|\s$/u.test(path)) {
    return 'expected a path inside the app, which starts with a single "/"';
  }
  const segments = segmentsOf(path);
  // An app may put a decoded segment into a request's URL, so `..%2F` is refused too.
  if (segments.some((segment) => /^$|(^|[/\\])\.\.?([/\\]|$)/.test(segment))) {
    return 'expected a path without ".", ".." or empty segments';
  }
  const placeholder = segments.find((segment) => /^(:\w+|\*)$/.test(segment));
  if (placeholder) return `expected a value in place of "${placeholder}"`;
  if (pageAt(path, pages)) return;
  return `expected one of the listed pages: ${pages.map((page) => page.path).join(", ")}`;
}

export function pageAt(path: string, pages: readonly Page[]): Page | undefined {
  const segments = segmentsOf(path);
  return pages.find((page) => matches(page.path.split("/").filter(Boolean), segments));
}

function matches([part, ...parts]: string[], segments: string[]): boolean {
  if (part === undefined) return segments.length === 0;
  if (part === "*") return true;
  if (part.endsWith("?") && matches(parts, segments)) return true;
  const [segment, ...rest] = segments;
  if (segment === undefined) return false;
  return (part[0] === ":" || decode(part.replace(/\?$/, "")) === segment) && matches(parts, rest);
}

export function isPattern(path: unknown): boolean {
  return typeof path === "string" && /^\/(?!\/)/.test(path) && !/[#[\]]|[?*][^/]|\*\//.test(path);
}

/** Whether two paths name one page, whatever their queries, encodings and final slashes. */
export function isSamePage(one: string, other: string): boolean {
  return JSON.stringify(segmentsOf(one)) === JSON.stringify(segmentsOf(other));
}

export function pathnameOf(path: string): string {
  return path.replace(/[?#].*/s, "").replace(/\/$/, "");
}

export function queryOf(path: string): URLSearchParams {
  return new URLSearchParams(/^[^?#]*\?([^#]*)/.exec(path)?.[1]);
}

function segmentsOf(path: string): string[] {
  return pathnameOf(path).split("/").slice(1).map(decode);
}

/** Some routers give a decoded path, in which a `%` stands for itself. */
export function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
