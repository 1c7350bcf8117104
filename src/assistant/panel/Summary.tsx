import { type ReactElement, type ReactNode, useState } from "react";
import { useExecutor, useHost } from "../../react/context.js";
import type { AssistantLabels } from "../labels.js";
import type { TurnCall, TurnProblem, TurnSummary } from "../summary/types.js";
import { undoableEntry } from "../summary/undoAll.js";
import type { AssistantChat } from "../useAssistant.js";
import { Move } from "./ChangedValues.js";
import { titleOf } from "./describeCall.js";
import { UndoProblem } from "./UndoProblem.js";
import { useChangeLines } from "./useChangeLines.js";

const MAX_LINES = 6;
const MAX_NAMES = 3;

interface SummaryProps {
  /** The turn's last message. */
  messageId: string;
  summary: TurnSummary;
  chat: AssistantChat;
  labels: AssistantLabels;
}

/** One call that did as the model asked, and as the model was told, says all in its own row. */
export function isWorthShowing({ counts, failed, unknown, standing }: TurnSummary): boolean {
  const isNews = standing.some(({ edits, isLate }) => edits ?? isLate);
  return counts.writes > 1 || isNews || failed.length + unknown.length > 0;
}

/** What the receipts say of a turn, under the model's last words. */
export function Summary({ messageId, summary, chat, labels }: SummaryProps): ReactElement {
  const { done, failed, unknown, notUndone, edited, counts } = summary;
  const words = labels.summary;
  const line = (call: TurnCall, detail?: ReactNode): ReactElement => (
    <CallLine call={call} labels={labels} detail={detail} />
  );
  const why = (problem: TurnProblem): ReactElement => <Why problem={problem} labels={labels} />;

  const changed = [
    ...useChangeLines(summary, labels),
    ...done.map((call) =>
      line(call, call.unconfirmed ? words.unconfirmed : labels.stages.succeeded),
    ),
  ];
  // A call that ran and failed may have done something that the page does not show.
  const isSure = unknown.length === 0 && !failed.some(({ status }) => status === "failed");
  const edits = edited.flatMap((call) =>
    Object.entries(call.edits ?? {}).map(([field, move]) =>
      line(call, <Move field={field} move={move} />),
    ),
  );

  return (
    <section className="sh-summary">
      <h3>{words.title}</h3>
      {changed.length === 0 && <p>{isSure ? words.noChange : words.noConfirmedChange}</p>}
      <Part title={words.changed} tone="good" lines={changed} labels={labels} />
      <Part title={labels.edited} tone="accent" lines={edits} labels={labels} />
      <Part
        title={words.failed}
        tone="bad"
        lines={failed.map((it) => line(it, why(it)))}
        labels={labels}
      />
      <Part
        title={words.unknown}
        tone="wait"
        lines={unknown.map((it) => line(it, why(it)))}
        labels={labels}
      />
      <Part
        title={words.notUndone}
        tone="bad"
        lines={notUndone.map((it) => line(it, <WhyNotUndone problem={it} labels={labels} />))}
        labels={labels}
      />
      <div className="sh-summary-foot">
        {counts.undone > 0 && <p className="sh-muted">{words.undone(counts.undone)}</p>}
        <UndoAll
          messageId={messageId}
          summary={summary}
          isOffered={changed.length > 0}
          chat={chat}
          labels={labels}
        />
      </div>
    </section>
  );
}

interface PartProps {
  title: string;
  tone: string;
  lines: ReactNode[];
  labels: AssistantLabels;
}

function Part({ title, tone, lines, labels }: PartProps): ReactElement | null {
  if (lines.length === 0) return null;
  const listOf = (some: ReactNode[]): ReactElement => (
    <ul>
      {some.map((line, index) => (
        <li key={index}>{line}</li>
      ))}
    </ul>
  );
  return (
    <div className="sh-summary-part" data-tone={tone}>
      <p>{title}</p>
      {listOf(lines.slice(0, MAX_LINES))}
      {lines.length > MAX_LINES && (
        <details>
          <summary>{labels.more(lines.length - MAX_LINES)}</summary>
          {listOf(lines.slice(MAX_LINES))}
        </details>
      )}
    </div>
  );
}

interface CallLineProps {
  call: TurnCall & Pick<TurnProblem, "rows">;
  detail: ReactNode;
  labels: AssistantLabels;
}

function CallLine({ call, detail, labels }: CallLineProps): ReactElement {
  const { action, description, record, label, isUndo, rows } = call;
  const host = useHost();
  const own = titleOf(action, description, host, labels);
  const names = rows?.list.slice(0, MAX_NAMES).map(({ id, label: name = id }) => name) ?? [];
  const some =
    rows && (names[0] ? labels.names(names, rows.count) : labels.confirm.records(rows.count));
  const subject = some ?? label ?? record;
  return (
    <>
      {isUndo ? labels.undoOf(own) : own}
      {subject && (
        <>
          {" · "}
          <bdi>{subject}</bdi>
        </>
      )}
      {detail && <span className="sh-summary-detail">{detail}</span>}
    </>
  );
}

interface WhyProps {
  problem: TurnProblem;
  labels: AssistantLabels;
}

function Why({
  problem: { status, code, reason, rows, isUnsure },
  labels,
}: WhyProps): ReactElement {
  if (isUnsure) return <>{labels.mayNotBeSaved}</>;
  const words = labels.summary;
  const reasons = new Set(rows?.list.flatMap((row) => row.reason ?? []) ?? [reason ?? []].flat());
  const kind = code && labels.errors[code];
  const given = [...reasons].slice(0, MAX_NAMES).join(" · ");
  // A refusal that comes with its reason already says that nothing ran.
  const refusal = kind && (given ? kind : labels.because(words.notRun, kind));
  const what = {
    failed: kind ?? labels.stages.failed,
    takenBack: words.takenBack,
    declined: words.declined,
    notRun: refusal && code !== "CANCELLED" ? refusal : words.notRun,
    unknown: words.mayTakeEffect,
  }[status];
  return <>{given ? labels.because(what, given) : what}</>;
}

function WhyNotUndone({ problem, labels }: WhyProps): ReactElement {
  const { callId, code, status, rows } = problem;
  const call = useExecutor()
    .calls()
    .find((it) => it.callId === callId && it.caller === "assistant");
  if (!code && status === "notRun") return <>{labels.summary.noUndo}</>;
  if (code !== "ACTION_UNAVAILABLE") return <Why problem={problem} labels={labels} />;
  if (rows) return <>{labels.changedSince}</>;
  return call ? <UndoProblem call={call} labels={labels} /> : <>{labels.cannotUndo}</>;
}

/** Once it has been pressed it stays, and so keeps the focus. */
function UndoAll({
  messageId,
  summary,
  isOffered,
  chat: { undoAll, undoing },
  labels,
}: SummaryProps & { isOffered: boolean }): ReactElement | null {
  const executor = useExecutor();
  const [wasPressed, setWasPressed] = useState(false);
  const canUndo = isOffered && summary.standing.some((call) => undoableEntry(executor, call));
  if (!canUndo && !wasPressed) return null;
  const isOff = !canUndo || undoing !== undefined;
  const own = undoing?.messageId === messageId ? undoing : undefined;

  function press(): void {
    if (isOff) return;
    setWasPressed(true);
    void undoAll(messageId);
  }

  return (
    <>
      <button type="button" className="sh-link" aria-disabled={isOff} onClick={press}>
        {own ? (own.isAsking ? labels.stages.confirm : labels.undoing) : labels.summary.undoAll}
      </button>
      {own && !own.isAsking && (
        <button
          type="button"
          className="sh-link"
          onClick={({ currentTarget }) => {
            // This button is about to go.
            (currentTarget.previousElementSibling as HTMLElement).focus();
            own.stop();
          }}
        >
          {labels.stop}
        </button>
      )}
    </>
  );
}
