import type { Timeouts } from "../../machines/timeouts.js";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.js";
import { nearKey } from "./spelling.js";

/**
 * The bounds on an executor's inputs, outputs and memory, from 0 to 2³¹ − 1.
 *
 * @example
 * createExecutor({ limits: { data: 8_000 } });
 */
export interface Limits {
  /** Characters of JSON in a call's arguments, which may be 64 levels deep. @default 256_000 */
  args: number;
  /** Characters of JSON in a receipt's `data`. @default 4_000 */
  data: number;
  /** Entries in each of a receipt's lists of changes. @default 20 */
  changes: number;
  /** Calls that may wait behind the running one. @default 1_000 */
  queue: number;
  /** Finished calls that are kept. @default 100 */
  history: number;
  /** Finished calls whose `callId` is remembered, so that a repeat runs nothing. @default 100_000 */
  callIds?: number;
  /** Rows in one call of a `many` action. @default 500 */
  many?: number;
}

const DEFAULT_LIMITS: Required<Limits> = {
  args: 256_000,
  data: 4_000,
  changes: 20,
  queue: 1_000,
  history: 100,
  callIds: 100_000,
  many: 500,
};

// `setTimeout` fires at once for anything larger, Infinity included.
const MAX_AMOUNT = 2 ** 31 - 1;

export const AMOUNT_RULE = `must be a number from 0 to ${MAX_AMOUNT}`;

export function isAmount(value: unknown): value is number {
  return typeof value === "number" && value >= 0 && value <= MAX_AMOUNT;
}

export function resolveTimeouts(given?: Partial<Timeouts>): Required<Timeouts> {
  return withDefaults("timeouts", DEFAULT_TIMEOUTS, given);
}

export function resolveLimits(given?: Partial<Limits>): Required<Limits> {
  return withDefaults("limits", DEFAULT_LIMITS, given);
}

function withDefaults<Group extends object>(name: string, defaults: Group, given = {}): Group {
  const entries = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [key, value] of entries) {
    refuseUnknown(key, Object.keys(defaults), `${name}.`);
    if (!isAmount(value)) throw new Error(`${name}.${key} ${AMOUNT_RULE}.`);
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}

const OPTIONS = ["policy", "inspect", "inspector", "clock", "timeouts", "limits", "onError"];

/** A misspelt `policy` would otherwise allow every call. */
export function refuseUnknownOptions(options: object): void {
  for (const key of Object.keys(options)) refuseUnknown(key, OPTIONS);
}

function refuseUnknown(key: string, known: readonly string[], prefix = ""): void {
  if (known.includes(key)) return;
  const meant = nearKey(key, known);
  const advice = meant ? `Did you mean "${prefix}${meant}"?` : `Use one of ${known.join(", ")}.`;
  throw new Error(`Unknown option "${prefix}${key}". ${advice}`);
}
