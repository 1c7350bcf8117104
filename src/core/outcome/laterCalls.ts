// What other calls have changed while one waits for its outcome.
import type { Call } from "../call/call.js";
import type { Runtime } from "../runtime.js";

/** The names of the things that a waiting call may not take for its own. */
type Overtaken = Set<string>;

interface Log {
  /** For each record, the list of the waiting call that changed it last. */
  readonly lastChanged: Map<string, Overtaken>;
  /** The calls that will compare the page again. */
  readonly waiting: Set<Call>;
}

const logs = new WeakMap<Runtime["registry"], Log>();
const overtaken = new WeakMap<Call, Overtaken>();

export function isOvertaken(call: Call, name: string): boolean {
  return Boolean(overtaken.get(call)?.has(name));
}

/** Takes `records` from the calls that changed them before. A call that now waits holds them itself. */
export function claim(call: Call, records: string[], registry: Runtime["registry"]): void {
  const { after, outcome } = call.held;
  if (after && !logs.has(registry))
    logs.set(registry, { lastChanged: new Map(), waiting: new Set() });
  const log = logs.get(registry);
  if (!log) return;
  const { lastChanged, waiting } = log;
  for (const name of new Set(records)) {
    lastChanged.get(name)?.add(name);
    lastChanged.delete(name);
  }
  if (!after) return;

  const own: Overtaken = new Set();
  overtaken.set(call, own);
  for (const name of records) lastChanged.set(name, own);
  if (!call.row) waiting.add(call);
  void call.entry.receipt.then(async () => {
    waiting.delete(call);
    // A late answer is checked against the records too.
    await outcome;
    for (const name of records) if (lastChanged.get(name) === own) lastChanged.delete(name);
  });
}

/**
 * Tells the waiting calls what else `call` has changed. What came with its outcome may as well have
 * come with that of another call which has been answered, so such a call is not told.
 */
export function announce(
  call: Call,
  names: string[],
  registry: Runtime["registry"],
  cameWithOutcome: boolean,
): void {
  for (const other of logs.get(registry)?.waiting ?? []) {
    if (isPartOf(call, other.entry) || (cameWithOutcome && other.facts().isAnswered)) continue;
    for (const name of names) overtaken.get(other)?.add(name);
  }
}

export function isPartOf(call: Call | undefined, whole: Call["entry"]): boolean {
  return Boolean(call && (call.entry === whole || isPartOf(call.parent, whole)));
}
