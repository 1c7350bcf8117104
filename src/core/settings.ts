import type { Timeouts } from "../../machines/timeouts.js";
import { DEFAULT_TIMEOUTS } from "../../machines/timeouts.js";
import { checkOptions } from "./spelling.js";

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
  callIds: number;
  /** Rows in one call of a `many` action. @default 500 */
  many: number;
}

const DEFAULT_LIMITS: Limits = {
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

export function resolveTimeouts(given?: Partial<Timeouts>): Timeouts {
  return withDefaults("timeouts", DEFAULT_TIMEOUTS, given);
}

export function resolveLimits(given?: Partial<Limits>): Limits {
  return withDefaults("limits", DEFAULT_LIMITS, given);
}

export function resolveRequests<Test>(
  given: Test | false | undefined,
): Test | false | (() => true) {
  if (given === undefined) return () => true;
  if (given === false || typeof given === "function") return given;
  throw new Error("`requests` must be a function, or false.");
}

export function resolveLogging<Audit, Tracer>({
  onAudit,
  tracer,
}: {
  onAudit?: Audit;
  tracer?: Tracer;
}): { onAudit: Audit | undefined; tracer: Tracer | undefined } {
  if (onAudit !== undefined && typeof onAudit !== "function")
    throw new Error("`onAudit` must be a function.");
  if (tracer !== undefined && !("startSpan" in Object(tracer)))
    throw new Error(
      "`tracer` must be an OpenTelemetry tracer, such as `trace.getTracer()` returns.",
    );
  return { onAudit, tracer };
}

function withDefaults<Group extends object>(
  name: string,
  defaults: Group,
  given: object = {},
): Group {
  const keys = Object.keys(defaults);
  checkOptions(given, keys, name);
  const entries = keys
    .map((key) => [key, Reflect.get(given, key)])
    .filter(([, value]) => value !== undefined);
  for (const [key, value] of entries) {
    if (!isAmount(value)) throw new Error(`${name}.${key} ${AMOUNT_RULE}.`);
  }
  return { ...defaults, ...Object.fromEntries(entries) };
}

export const EXECUTOR_OPTIONS = [
  "policy",
  "inspect",
  "inspector",
  "clock",
  "timeouts",
  "limits",
  "requests",
  "onError",
  "onAudit",
  "tracer",
];

/** A misspelt `policy` would otherwise allow every call. */
export function refuseUnknownOptions(options: object): void {
  checkOptions(options, EXECUTOR_OPTIONS);
}
