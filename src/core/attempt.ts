export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/**
 * Runs a user's callback, sync or async, and hands on its outcome. A synchronous outcome is handed
 * on at once, which keeps the usual call free of gaps in which the page could change.
 *
 * @returns whether the outcome is still to come.
 */
export function attempt<Value>(
  work: () => Value | PromiseLike<Value>,
  onValue: (value: Value) => void,
  onThrow: (thrown: unknown) => void,
): boolean {
  let result: Value | PromiseLike<Value>;
  try {
    result = work();
    if (isThenable(result)) {
      Promise.resolve(result).then(onValue, onThrow);
      return true;
    }
  } catch (thrown) {
    onThrow(thrown);
    return false;
  }
  onValue(result);
  return false;
}

/** Runs `work` once the current stack has unwound. Fake timers leave promises alone. */
export function soon(work: () => void): void {
  void Promise.resolve().then(work);
}
