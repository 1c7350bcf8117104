import { declarationProblem, paramsProblem, refusal } from "./checkDeclaration.js";
import { rowIdOf } from "./declaration.js";
import type { Owner } from "./owner.js";

/** The owners of one id: a row action's by row id, or else a single one under `undefined`. */
export type Owners = Map<string | undefined, Owner>;

export interface Registry {
  /** The app's actions. Built-in ones are found by `get`, but are not among these. */
  readonly actions: ReadonlyMap<string, Owners>;
  get: (id: string) => Owners | undefined;
  /** The owners of all the app's actions. */
  owners: () => Owner[];
  /** The same array until an action comes or goes. */
  ids: () => readonly string[];
  /**
   * Throws for an invalid declaration. It throws for a taken id too, unless `onTaken` is given:
   * the owner then stands by, and takes over when the id is free.
   */
  add: (owner: Owner, onTaken?: (error: Error) => void) => () => void;
  addBuiltIn: (owner: Owner) => void;
}

interface Claim {
  id: string;
  row: string | undefined;
  owner: Owner;
}

export function createRegistry(onChange: () => void): Registry {
  const actions = new Map<string, Owners>();
  const builtIn = new Map<string, Owners>();
  const standby = new Set<Claim>();
  let ids: readonly string[] | undefined;

  function isTaken({ id, row }: Claim): boolean {
    const owners = actions.get(id);
    if (!owners) return false;
    return row === undefined || owners.has(undefined) || owners.has(row);
  }

  function install({ id, row, owner }: Claim): void {
    let owners = actions.get(id);
    if (!owners) {
      actions.set(id, (owners = new Map()));
      ids = undefined;
    }
    owners.set(row, owner);
    onChange();
  }

  function remove(claim: Claim): void {
    const owners = actions.get(claim.id);
    // A clean-up that comes late, or twice, must leave a newer owner alone.
    if (standby.delete(claim) || owners?.get(claim.row) !== claim.owner) return;
    owners.delete(claim.row);
    if (owners.size === 0) {
      actions.delete(claim.id);
      ids = undefined;
    }
    for (const waiting of standby) {
      if (waiting.id !== claim.id || isTaken(waiting)) continue;
      standby.delete(waiting);
      install(waiting);
    }
    onChange();
  }

  return {
    actions,
    get: (id) => actions.get(id) ?? builtIn.get(id),
    owners: () => [...actions.values()].flatMap((owners) => [...owners.values()]),
    ids: () => (ids ??= [...actions.keys()]),
    add(owner, onTaken) {
      const { id, record } = owner.declared;
      // Converting a schema is slow, so among hooks a row action's first row stands for the rest
      // until they are called.
      const isLaterRow = onTaken && actions.has(id);
      const problem =
        declarationProblem(owner) ?? (isLaterRow ? undefined : paramsProblem(owner.declared));
      if (problem) throw refusal(id, problem);

      const claim = { id, row: rowIdOf(record), owner };
      if (isTaken(claim)) {
        const taken = claim.row === undefined ? "" : ` for record "${claim.row}"`;
        const error = refusal(
          id,
          `the id is already declared${taken}. Give each action its own \`id\`, or each row its own \`record\``,
        );
        if (!onTaken) throw error;
        standby.add(claim);
        onTaken(error);
      } else {
        install(claim);
      }
      return () => remove(claim);
    },
    addBuiltIn: (owner) => void builtIn.set(owner.declared.id, new Map([[undefined, owner]])),
  };
}
