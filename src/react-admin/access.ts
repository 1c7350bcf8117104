import type { AuthProvider, RaRecord } from "ra-core";

export const ACTIONS = ["list", "show", "edit", "create", "delete"] as const;

export type AdminAction = (typeof ACTIONS)[number];

export interface Rule {
  isAllowed: boolean;
  /** Whether `canAccess` looked for a record. If not, its answer holds for every record. */
  readsRecord: boolean;
}

/** Asks `canAccess`. As in react-admin, everything is allowed without one. A throw denies. */
export async function ruleFor(
  auth: AuthProvider | undefined,
  resource: string,
  action: AdminAction,
  record?: RaRecord,
): Promise<Rule> {
  let readsRecord = false;
  const params = {
    action,
    resource,
    get record() {
      readsRecord = true;
      return record as RaRecord;
    },
  };
  try {
    const isAllowed = !auth?.canAccess || Boolean(await auth.canAccess(params));
    return { isAllowed, readsRecord };
  } catch {
    return { isAllowed: false, readsRecord };
  }
}

/** react-admin's delete button asks only about its record. Its pages also ask about the resource. */
export function isOffered(action: AdminAction, { isAllowed, readsRecord }: Rule): boolean {
  return isAllowed || (action === "delete" && readsRecord);
}

export async function mayDo(
  auth: AuthProvider | undefined,
  resource: string,
  action: AdminAction,
  record: RaRecord | undefined,
): Promise<boolean> {
  const rule = await ruleFor(auth, resource, action);
  if (!record || !rule.readsRecord || !isOffered(action, rule)) return rule.isAllowed;
  return (await ruleFor(auth, resource, action, record)).isAllowed;
}

export interface ReadAccess {
  mayList: boolean;
  mayRead: boolean;
  /** Leaves out the records that `canAccess` refuses. It is missing if it treats them all alike. */
  readable: ((records: readonly RaRecord[]) => Promise<RaRecord[]>) | undefined;
}

/** A record is hidden if `list` or `show` is allowed for the resource, but refused for that record. */
export async function readAccess(
  auth: AuthProvider | undefined,
  resource: string,
): Promise<ReadAccess> {
  const [list, show] = await Promise.all([
    ruleFor(auth, resource, "list"),
    ruleFor(auth, resource, "show"),
  ]);
  const perRecord = (["list", "show"] as const).filter((action) => {
    const rule = { list, show }[action];
    return rule.isAllowed && rule.readsRecord;
  });

  async function readable(records: readonly RaRecord[]): Promise<RaRecord[]> {
    const rules = await Promise.all(
      records.map((record) =>
        Promise.all(perRecord.map((action) => ruleFor(auth, resource, action, record))),
      ),
    );
    return records.filter((_, index) => rules[index]?.every(({ isAllowed }) => isAllowed));
  }
  return {
    mayList: list.isAllowed,
    mayRead: list.isAllowed || show.isAllowed,
    readable: perRecord.length > 0 ? readable : undefined,
  };
}

export function denial(action: AdminAction, resource: string): string {
  return `The app does not let this person ${action} ${resource}`;
}
