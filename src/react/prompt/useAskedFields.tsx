import { type ReactElement, useState } from "react";
import { ArgsFields } from "../../ui/form/ArgsFields.js";
import { applyDraft, type Draft, type Field } from "../../ui/form/draft.js";
import { FileField } from "../../ui/form/FileField.js";

/** The controls for the params that only the person may supply, and what they have put in them. */
export function useAskedFields(fields: Field[]): [controls: ReactElement[], supplied: object] {
  const [draft, setDraft] = useState<Draft>(new Map());
  const [files, setFiles] = useState<ReadonlyMap<string, File | File[] | undefined>>(new Map());

  const controls = fields.map((field) =>
    field.file ? (
      <FileField
        key={field.name}
        field={field}
        onChange={(value) => setFiles(new Map(files).set(field.name, value))}
      />
    ) : (
      <ArgsFields
        key={field.name}
        fields={[field]}
        args={{}}
        draft={draft}
        onChange={setDraft}
        refusesEmpty
        // Nobody could pick from a masked list.
        sensitive={field.control === "choice" ? [] : [field.name]}
      />
    ),
  );
  // An empty field is a missing answer, even where the schema would accept an empty text.
  const filled = fields.filter(({ name }) => draft.get(name));
  const chosen = [...files].filter(([, value]) => value !== undefined);
  return [controls, { ...applyDraft(filled, {}, draft), ...Object.fromEntries(chosen) }];
}
