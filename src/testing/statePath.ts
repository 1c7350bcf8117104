import type { SnapshotFrom, StateValue } from "xstate";
import type { callMachine } from "../../machines/call.js";

type Paths<Value> = Value extends string
  ? Value
  : { [Key in keyof Value & string]: Key | `${Key}.${Paths<Value[Key]>}` }[keyof Value & string];

/**
 * A state of `callMachine` at any depth, such as `"confirm"` or `"awaitExpect.watching"`.
 *
 * @example
 * const state: CallStatePath = "awaitExpect.watching";
 */
export type CallStatePath = Paths<SnapshotFrom<typeof callMachine>["value"]>;

/** The call chart has no parallel states, so a value is one path. */
export function pathOf(value: StateValue): string {
  if (typeof value === "string") return value;
  const [[key, child]] = Object.entries(value) as [[string, StateValue]];
  return `${key}.${pathOf(child)}`;
}

export function isWithin(path: string, state: string): boolean {
  return path === state || path.startsWith(`${state}.`);
}
