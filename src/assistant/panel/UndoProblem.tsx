import { type ReactElement, useState } from "react";
import { clip, findRecord, type Host, sameJson } from "../../core/host.js";
import type { CallInfo, Json, Receipt } from "../../core/index.js";
import { useHost } from "../../react/context.js";
import { useWording } from "../../ui/form/wording.js";
import type { AssistantLabels } from "../labels.js";

/** A receipt's values are cut to this many characters. */
const MAX_VALUE = 200;

interface UndoProblemProps {
  /** The call that was to be undone. */
  call: CallInfo;
  labels: AssistantLabels;
}

/** Why an undo was unavailable. It is worked out once, since the page may go on to change. */
export function UndoProblem({ call, labels }: UndoProblemProps): ReactElement {
  const host = useHost();
  const { nameOf, describe } = useWording();
  const [{ isOffered, conflict }] = useState(() => ({
    isOffered: [...host.ownersOf(call.actionId)].some(({ declared }) => declared.undo),
    conflict: conflictOf(host, call.receipt),
  }));
  if (!isOffered) return <>{labels.cannotUndoHere}</>;
  if (!conflict) return <>{labels.cannotUndo}</>;
  return <>{labels.undoConflict(nameOf(conflict[0]), clip(describe(...conflict), 60))}</>;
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
