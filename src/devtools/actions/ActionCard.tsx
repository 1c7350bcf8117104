import type { ReactElement } from "react";
import type { ActionInfo, CallInfo } from "../../core/index.js";
import { builtInOf } from "../../dom/builtIn.js";
import { useHost } from "../../react/context.js";
import { useLabels } from "../labels.js";
import { useKept } from "../useKept.js";
import { wordFor } from "../wording.js";
import { CallForm } from "./CallForm.js";
import { useHighlight } from "./useHighlight.js";

const OPTIONS = ["outcome", "undo", "ask", "handoff", "many"] as const;

interface ActionCardProps {
  action: ActionInfo;
  onDiagnose: (call: CallInfo) => void;
}

export function ActionCard({ action, onDiagnose }: ActionCardProps): ReactElement {
  const labels = useLabels();
  const [expanded, setExpanded] = useKept(`expanded ${action.id}`, false);
  const highlighting = useHighlight(action.id);
  const { template } = action;
  const host = useHost();
  const [owner] = host.ownersOf(action.id);
  const isOnServer =
    owner?.declared.forRecords && template?.type && host.page.resources.get(template.type);
  const declared = OPTIONS.filter((name) => owner?.declared[name]);
  const builtIn = builtInOf(owner?.declared);
  const ownWords =
    builtIn && (labels.builtIns[builtIn.name] ?? builtIn.words?.[labels.language]?.sentence);
  const facts = [
    [labels.kind, wordFor(labels.terms, action.kind)],
    [labels.primitive, wordFor(labels.terms, action.primitive)],
    [labels.fidelity, wordFor(labels.terms, action.fidelity)],
    [
      labels.template,
      template
        ? [template.type, isOnServer ? labels.onServer : labels.rows(template.rows)]
            .filter(Boolean)
            .join(", ")
        : labels.none,
    ],
    [labels.target, action.target ?? labels.none],
    ...(action.scope === undefined ? [] : [[labels.region, action.scope]]),
    ...(declared.length === 0 ? [] : [[labels.declares, declared.join(", ")]]),
  ];

  return (
    <li className="sh-card" aria-label={action.id} {...highlighting}>
      <div className="sh-row">
        <button
          type="button"
          className="sh-disclosure"
          aria-expanded={expanded}
          onClick={() => setExpanded(!expanded)}
        >
          {action.id}
        </button>
        <span className="sh-badge" data-tone={action.available ? "good" : "wait"}>
          {action.available ? labels.available : labels.unavailable}
        </span>
      </div>
      <p>{ownWords ?? action.description}</p>
      {action.reason !== undefined && <p className="sh-reason">{action.reason}</p>}
      <dl className="sh-facts">
        {facts.map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {expanded && <CallForm action={action} onDiagnose={onDiagnose} />}
    </li>
  );
}
