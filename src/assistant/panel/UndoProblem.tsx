import { type ReactElement, useMemo } from "react";
import { clip, findRecord, type Host, sameJson } from "../../core/host.js";
import type { CallInfo, FailureReceipt, Json, Receipt } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { useWording } from "../../ui/form/wording.js";
import type { AssistantLabels } from "../labels.js";
import { whyNot } from "./describeCall.js";

/** A receipt's values are cut to this many characters. */
const MAX_VALUE = 200;

interface UndoProblemProps {
  /** The call that was to be undone. */
  call: CallInfo;
  failure: FailureReceipt;
  labels: AssistantLabels;
}

/** Why an undo did not work. It is worked out once, since the page may go on to change. */
export function UndoProblem({ call, failure, labels }: UndoProblemProps): ReactElement {
  const host = useHost();
  const { nameOf, describe } = useWording();
  const { isOffered, conflict } = useMemo(
    () => ({
      isOffered: [...host.ownersOf(failure.action.id)].some(({ declared }) => declared.undo),
      conflict: conflictOf(host, call.receipt),
    }),
    [host, call.receipt, failure],
  );

  function problem(): string {
    if (failure.error.code !== "ACTION_UNAVAILABLE") return labels.undoOf(whyNot(failure, labels));
    if (!isOffered) return labels.cannotUndoHere;
    if (!conflict) return labels.cannotUndo;
    return labels.undoConflict(nameOf(conflict[0]), clip(describe(...conflict), 60));
  }

  return <p className="sh-problem">{problem()}</p>;
}

/** A field that the call set, and for which the page now shows another value. */
function conflictOf({ page }: Host, receipt: Receipt | undefined): [string, Json] | undefined {
  const { id, type, values } = receipt?.changed?.records?.updated.find((it) => it.values) ?? {};
  try {
    const fields = id === undefined ? undefined : findRecord(page, id, type)?.fields;
    for (const [field, [, to]] of Object.entries((fields && values) ?? {})) {
      const now = page.secrets.toJson(fields?.[field], MAX_VALUE).json ?? null;
      if (!sameJson(now, to)) return [field, now];
    }
  } catch {
    // The undo itself has reported a record that cannot be read.
  }
  return undefined;
}
