// The writes of other pages whose outcome is unknown. The executor knows only those of its own page.
import { getToolName } from "ai";
import { type AnyAction, isObject, MASK, sameJson } from "../core/host.js";
import { paramsOf, rowsNamedBy } from "./namedRows.js";
import type { CallResult } from "./summary/result.js";

/** What a call does to one row, or as a whole if it names none. */
interface Write {
  name: string;
  row: string | typeof ANY_ROW | undefined;
  params: Record<string, unknown>;
}

export type Doubt = Write & { callId: string };

/** The rows of a call that names them with a filter, and of a step whose arguments are computed. */
const ANY_ROW = Symbol("any row");

type Step = NonNullable<AnyAction["steps"]>[number];
type Declarations = (id: string) => AnyAction | undefined;

export function doubtsOf(
  { part, note, rows, problem }: CallResult,
  declared: Declarations,
): Doubt[] {
  if (rows ? rows.unknown === 0 : problem?.status !== "unknown") return [];
  const listed = rows?.list.filter(({ status }) => status === "unknown").map(({ id }) => id);
  const ids = listed?.length === rows?.unknown ? listed : undefined;
  const callId = note?.callId ?? part.toolCallId;
  return writesOf(getToolName(part), part.input, declared, ids).map((write) => ({
    ...write,
    callId,
  }));
}

/** The `callId` of a write that this call may repeat. The person is asked, so a near match counts. */
export function earlierTryIn(
  doubts: Doubt[],
  name: string,
  input: unknown,
  declared: Declarations,
): string | undefined {
  const writes = doubts.length > 0 ? writesOf(name, input, declared) : [];
  const mayShareRow = (a: Write, b: Write): boolean =>
    a.row === b.row || a.row === ANY_ROW || b.row === ANY_ROW;
  return doubts.find((doubt) => writes.some((it) => mayShareRow(doubt, it) && isAlike(doubt, it)))
    ?.callId;
}

/**
 * A second try that the person allowed, and that succeeded, takes the place of the first. It must be
 * certain that it ran, and on the same row, so nothing takes the place of a write of any row.
 */
export function withoutSettled(
  doubts: Doubt[],
  name: string,
  input: unknown,
  declared: Declarations,
): Doubt[] {
  if (doubts.length === 0) return doubts;
  const steps = stepsOf(name, declared, ({ when = true }) => when === true);
  const writes = [...ownWritesOf(name, input), ...steps].filter(({ row }) => row !== ANY_ROW);
  return doubts.filter((doubt) => !writes.some((it) => doubt.row === it.row && isAlike(doubt, it)));
}

/** It is not stored how far a flow had come, so each of its steps counts. */
function writesOf(name: string, input: unknown, declared: Declarations, ids?: string[]): Write[] {
  return [...ownWritesOf(name, input, ids), ...stepsOf(name, declared, () => true)];
}

function stepsOf(name: string, declared: Declarations, counts: (step: Step) => boolean): Write[] {
  // A set is iterated as it grows, and so takes in the flows among the steps, each once.
  const steps = new Set(declared(name)?.steps?.filter(counts));
  for (const { action } of steps)
    for (const step of declared(action)?.steps?.filter(counts) ?? []) steps.add(step);
  return [...steps]
    .filter(({ action }) => declared(action)?.kind !== "read")
    .flatMap(({ action, args }): Write[] =>
      typeof args === "function"
        ? [{ name: action, row: ANY_ROW, params: {} }]
        : ownWritesOf(action, args),
    );
}

function ownWritesOf(name: string, input: unknown, ids = rowsNamedBy(input)): Write[] {
  if (ids.length > 0) return ids.map((row) => ({ name, row, params: paramsOf(input, row) }));
  return isObject(input) && Array.isArray(input.where)
    ? [{ name, row: ANY_ROW, params: paramsOf(input, "") }]
    : [{ name, row: undefined, params: paramsOf(input, undefined) }];
}

/** One of them may leave out params that have defaults, and a stored call no longer has its secrets. */
function isAlike(a: Write, b: Write): boolean {
  const isPartOf = (part: Write, whole: Write): boolean =>
    Object.entries(part.params).every(([key, value]) => {
      const other = whole.params[key];
      return value === null || value === MASK || other === MASK || sameJson(value, other);
    });
  return a.name === b.name && (isPartOf(a, b) || isPartOf(b, a));
}
