import type { ReactElement } from "react";
import type { UndoneCall } from "../../../core/index.js";
import { excerpt } from "../../../ui/excerpt.js";
import { useWording } from "../../../ui/form/wording.js";
import type { ConfirmLabels } from "../labels.js";

const MAX_NAMES = 3;
const MAX_MOVES = 4;
const MAX_VALUE = 60;

interface UndoneCallsProps {
  calls: readonly UndoneCall[];
  labels: ConfirmLabels;
}

/** What "Undo all" would put back, in the order in which it would, and what it cannot. */
export function UndoneCalls({ calls, labels }: UndoneCallsProps): ReactElement {
  const kept = calls.filter(({ canUndo }) => !canUndo);
  const listOf = (some: UndoneCall[]): ReactElement => (
    <ol className="sh-prompt-undone">
      {some.map((call, index) => (
        <Undone key={index} call={call} labels={labels} />
      ))}
    </ol>
  );
  return (
    <>
      {listOf(calls.filter(({ canUndo }) => canUndo))}
      {kept.length > 0 && <p className="sh-prompt-overwrites">{labels.noUndo}</p>}
      {kept.length > 0 && listOf(kept)}
    </>
  );
}

function Undone({ call, labels }: { call: UndoneCall; labels: ConfirmLabels }): ReactElement {
  const { nameOf, describe } = useWording();
  const { summary, changes, unlisted = 0 } = call;
  const count = changes.length + unlisted;
  const names = changes.map(({ id, label = id }) => label);
  const all = changes.flatMap(({ values }) =>
    Object.entries(values).map(([field, move]) => {
      const [now, old] = [describe(field, move[0]), describe(field, move[1])];
      return `${nameOf(field)}: ${excerpt(now, old, MAX_VALUE)} → ${excerpt(old, now, MAX_VALUE)}`;
    }),
  );
  const moves = [...new Set(all)];
  return (
    <li>
      <strong>{summary}</strong>
      {count > 0 && <p>{count > MAX_NAMES ? labels.records(count) : names.join(" · ")}</p>}
      {moves.slice(0, MAX_MOVES).map((move) => (
        <p key={move} className="sh-muted">
          {move}
        </p>
      ))}
      {moves.length > MAX_MOVES && (
        <p className="sh-muted">{labels.otherValues(moves.length - MAX_MOVES)}</p>
      )}
    </li>
  );
}
