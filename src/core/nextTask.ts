const due: (() => void)[] = [];

/**
 * Runs `work` in an urgent task, once every pending promise callback has run. Unlike React's own
 * tasks, it does not wait for the browser to paint. Posting one is slow, so callers share it, and the
 * last of them goes first. It needs `scheduler.postTask`.
 */
export function inNextTask(work: () => void): void {
  if (due.unshift(work) > 1) return;
  void scheduler.postTask(() => due.splice(0).forEach((next) => next()), {
    priority: "user-blocking",
  });
}
