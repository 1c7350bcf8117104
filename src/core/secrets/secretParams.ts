import type { AnyAction } from "../actions/declaration.js";

/** What the person supplies is masked like a `sensitive` param. */
export function secretParamsOf({
  sensitive = [],
  ask,
}: Partial<AnyAction> = {}): readonly string[] {
  return ask ? [...new Set([...sensitive, ...ask])] : sensitive;
}
