import { type FormEvent, type ReactElement } from "react";
import type { ActionInfo, CallInfo } from "../../core/index.js";
import { appsParamsOf } from "../../dom/builtIn.js";
import { returnFocusAfter } from "../../dom/layers/panelFocus.js";
import { useExecutor, useHost } from "../../react/context.js";
import { ArgsFields } from "../../ui/form/ArgsFields.js";
import { applyDraft, type Draft, fieldsOf } from "../../ui/form/draft.js";
import { CallStatus } from "../calls/CallStatus.js";
import { Remarks } from "../calls/Remarks.js";
import { useFreshCall } from "../calls/useFreshCall.js";
import { useLabels } from "../labels.js";
import { Original } from "../Original.js";
import { useKept } from "../useKept.js";
import { AddField } from "./AddField.js";
import { RowsField } from "./RowsField.js";

interface CallFormProps {
  action: ActionInfo;
  onDiagnose: (call: CallInfo) => void;
}

/** Calls an action with arguments from a form that is made from its schema. */
export function CallForm({ action, onDiagnose }: CallFormProps): ReactElement {
  const labels = useLabels();
  const executor = useExecutor();
  const [owner] = useHost().ownersOf(action.id);
  const [draft, setDraft] = useKept<Draft>(`draft ${action.id}`, new Map());
  const [made, setMade] = useKept<CallInfo | undefined>(`call ${action.id}`, undefined);
  const described = fieldsOf(action.inputSchema, Object.fromEntries(draft));
  const apps = owner ? appsParamsOf(owner.declared) : [];
  const folded = described.filter(
    ({ name, hint }) => hint && !apps.includes(name) && !labels.isReadable(hint),
  );
  const fields = described.map((it) =>
    folded.includes(it) ? { ...it, hint: owner?.element?.paramWords()[it.name]?.label } : it,
  );
  // A row action's schema begins with `record`, or with `records` if it takes many.
  const rowField = action.template && fields[0];
  const params = fields.filter((field) => field !== rowField);

  function call(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    // The picker puts a row's id into the form when the person has typed that row's label.
    const meant = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    const args = { ...applyDraft(fields, {}, draft), ...meant };
    returnFocusAfter(() => executor.call(action.id, args, { caller: "devtools" }));
    setMade(executor.calls().at(-1));
  }

  return (
    <form className="sh-stack sh-call-form" onSubmit={call}>
      {rowField && (
        <RowsField
          action={action}
          field={rowField}
          text={draft.get(rowField.name) ?? ""}
          onChange={(text) => setDraft(new Map(draft).set(rowField.name, text))}
        />
      )}
      <ArgsFields
        fields={params}
        args={{}}
        draft={draft}
        onChange={setDraft}
        sensitive={(owner?.element?.complete(owner.declared) ?? owner?.declared)?.sensitive ?? []}
      />
      <Original
        title={labels.paramNotes}
        texts={folded.flatMap(({ name, hint }) =>
          name === rowField?.name ? [] : `${name}: ${hint}`,
        )}
      />
      {action.primitive === "submit" && params.length > 0 && (
        <AddField onAdd={(name) => setDraft(new Map([[name, ""], ...draft]))} />
      )}
      <div className="sh-row">
        <button type="submit" className="sh-button" data-tone="accent">
          {labels.call}
        </button>
      </div>
      <div role="status">{made && <Outcome made={made} onDiagnose={onDiagnose} />}</div>
    </form>
  );
}

function Outcome({
  made,
  onDiagnose,
}: { made: CallInfo } & Pick<CallFormProps, "onDiagnose">): ReactElement {
  const labels = useLabels();
  const call = useFreshCall(made);
  return (
    <div className="sh-stack">
      <div className="sh-row">
        <CallStatus call={call} />
        <button type="button" className="sh-link" onClick={() => onDiagnose(call)}>
          {labels.diagnostics}
        </button>
      </div>
      <Remarks call={call} />
    </div>
  );
}
