/**
 * How long `open_page` watches a page that has arrived, in milliseconds. These waits are inside the
 * call's `watching` state.
 */
export const PAGE_TIMEOUTS = {
  /** For a redirect from a timer, or from the answer to a request. */
  redirect: 150,
  /** For what may never end: a request, which can be a long poll, or a list that nothing loads. */
  rest: 2_000,
} as const;

/** Near the call's deadline, a page is judged as it is, so that those waits cannot fail it. */
export function isRestOverdue(sinceOpen: number, timeout: number): boolean {
  return sinceOpen >= 0.9 * timeout;
}
