import { isThenable } from "../../core/host.js";
import { propsOf, replaceProps } from "../fibers.js";

/** What has become of the promise that a form's `onSubmit` returned. */
export interface Handler {
  isPending: boolean;
  failure?: { reason: unknown };
}

/**
 * React drops that promise, which may be the only sign that a server has yet to answer. Call this
 * before React handles the event, and the returned function after it.
 */
export function followHandler(form: HTMLFormElement, handler: Handler): (() => void) | undefined {
  const { onSubmit } = propsOf(form);
  if (typeof onSubmit !== "function") return undefined;
  return replaceProps(form, {
    onSubmit(event: unknown): void {
      const result: unknown = onSubmit(event);
      if (!isThenable(result)) return;
      handler.isPending = true;
      void Promise.resolve(result)
        .finally(() => (handler.isPending = false))
        .catch((reason: unknown) => {
          handler.failure = { reason };
          // The app's own error reporting still hears of it.
          throw reason;
        });
    },
  });
}
