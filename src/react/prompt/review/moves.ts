// Turns a request's `changes` into the texts that the prompt shows.
import { type Host, sameJson } from "../../../core/host.js";
import type { ConfirmRequest, Json, RowChange } from "../../../core/index.js";
import type { Edited } from "../useEdited.js";
import { ownArgsOf } from "./rowArgs.js";

/** One field of one row. */
export interface Move {
  field: string;
  from: string;
  /** Missing while the person's edit is invalid. */
  to: string | undefined;
  isSame: boolean;
}

export interface RowMoves extends Omit<RowChange, "values"> {
  moves: Move[];
}

/** A field that gets the same value in every row. */
export interface SharedMove extends Omit<Move, "from"> {
  /** Each old value with the number of rows that hold it, the most common first. */
  from: [text: string, count: number][];
}

interface Words {
  describe: (field: string, value: Json) => string;
  hidden: string;
}

export function movesOf(
  request: ConfirmRequest,
  edited: Edited,
  secrets: Host["page"]["secrets"],
  { describe, hidden }: Words,
): RowMoves[] {
  const secretFields = secretFieldsOf(request, edited, secrets);

  function textsOf(field: string, from: Json, to: Json, isSame: boolean): [string, string] {
    if (secretFields.has(field)) return [hidden, hidden];
    const [old, next] = [describe(field, from), describe(field, to)];
    // Words do not tell 1 from "1", or `null` from "".
    return old === next && !isSame ? [JSON.stringify(from), JSON.stringify(to)] : [old, next];
  }

  return (edited.changes ?? request.changes ?? []).map(({ values, ...row }) => ({
    ...row,
    moves: Object.entries(values).map(([field, [old, next]]) => {
      const isSame = sameJson(old, next);
      const [from, to] = textsOf(field, old, next, isSame);
      return edited.changes
        ? { field, from, to, isSame }
        : { field, from, to: undefined, isSame: false };
    }),
  }));
}

/** `sets` may put a sensitive param into a field of another name, or into a longer text. */
function secretFieldsOf(
  request: ConfirmRequest,
  edited: Edited,
  { vault }: Host["page"]["secrets"],
): Set<string> {
  const fields = new Set(request.sensitive);
  if (!vault) return fields;
  const own = ownArgsOf(request);
  for (const { id, values } of [...(request.changes ?? []), ...(edited.changes ?? [])]) {
    // The executor does not know what the person is still typing.
    const args = { ...edited.args, ...own.get(id) };
    const typed = request.sensitive.flatMap((name) => leavesOf(args[name]));
    for (const [field, [from, to]] of Object.entries(values)) {
      const isKnown = leavesOf([from, to]).some((leaf) => vault.mask(leaf) !== leaf);
      const isTyped = leavesOf(to).some((leaf) => typed.some((it) => holds(leaf, it)));
      if (isKnown || isTyped) fields.add(field);
    }
  }
  return fields;
}

function leavesOf(value: Json | undefined): string[] {
  if (typeof value === "object") return Object.values(value ?? {}).flatMap(leavesOf);
  return value === undefined || typeof value === "boolean" ? [] : [String(value)];
}

/** Any text may hold a very short secret by chance. */
function holds(text: string, secret: string): boolean {
  const [whole, part] = [text.trim().toLowerCase(), secret.trim().toLowerCase()];
  return part.length > 3 ? whole.includes(part) : part !== "" && whole === part;
}

export function sharedMovesOf(rows: RowMoves[]): SharedMove[] {
  return (rows[0]?.moves ?? []).flatMap(({ field, to }) => {
    const counts = new Map<string, number>();
    let isSame = true;
    for (const { moves } of rows) {
      const move = moves.find((it) => it.field === field);
      if (!move || move.to !== to) return [];
      counts.set(move.from, (counts.get(move.from) ?? 0) + 1);
      isSame &&= move.isSame;
    }
    return [{ field, to, isSame, from: [...counts].sort(([, a], [, b]) => b - a) }];
  });
}

/** A row has no moves if its new values cannot be told yet. */
export function isUnchanged({ moves }: RowMoves): boolean {
  return moves.length > 0 && moves.every(({ isSame }) => isSame);
}
