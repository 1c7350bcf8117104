import { type ReactElement, useState } from "react";
import type { ActionInfo } from "../../core/index.js";
import { ArgsFields } from "../../ui/form/ArgsFields.js";
import { applyDraft, type Field } from "../../ui/form/draft.js";
import { useLabels } from "../labels.js";
import { RecordPicker } from "./RecordPicker.js";

interface RowsFieldProps {
  action: ActionInfo;
  field: Field;
  text: string;
  onChange: (text: string) => void;
}

/** The argument that names an action's row, or its list of rows. */
export function RowsField({ action, field, text, onChange }: RowsFieldProps): ReactElement {
  const labels = useLabels();
  const [search, setSearch] = useState("");
  if (field.control === "text") {
    return (
      <RecordPicker
        action={action}
        label={field.name}
        name={field.name}
        text={text}
        required
        onChange={onChange}
        onPick={onChange}
      />
    );
  }

  const draft = new Map([[field.name, text]]);
  function add(id: string): void {
    const listed = applyDraft([field], {}, draft)[field.name] ?? [];
    onChange(JSON.stringify([...new Set([listed, id].flat())]));
    setSearch("");
  }
  return (
    <>
      <RecordPicker
        action={action}
        label={labels.addRecord}
        text={search}
        onChange={setSearch}
        onPick={add}
      />
      <ArgsFields
        fields={[field]}
        args={{}}
        draft={draft}
        refusesEmpty
        onChange={(next) => onChange(next.get(field.name) ?? "")}
      />
    </>
  );
}
