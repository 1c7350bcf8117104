/** Why something failed. `detail` is for the model, and `appReason` is the app's or the server's own words. */
export interface Cause {
  detail: string;
  appReason?: string | undefined;
}

/** Why the server did not accept a change. */
export interface Refusal extends Cause {
  /** The HTTP status, if one is known, or `LOST`. */
  status?: number | undefined;
  /** Whether it is that of a POST which nothing marks as the save. */
  isUnsure?: boolean;
}

/** The status of a request that got no answer, and so may or may not have arrived. */
export const LOST = 0;

/** A proxy answers 502 or 504 when it has lost the reply of the server behind it. */
export function lostBehindProxy(status: number | undefined): number | undefined {
  return status === 502 || status === 504 ? LOST : status;
}

/** Whether the server has objected to the request itself, so that the same one would fail again. */
export function isFinal(status: number | undefined): boolean {
  return status !== undefined && status >= 400 && status < 500 && ![408, 425, 429].includes(status);
}

/** Whether the server has found fault with the values, which no client mends by itself. */
export function objectsToValues(status: number | undefined): boolean {
  return status === 400 || status === 422;
}
