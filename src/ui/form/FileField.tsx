import { type ReactElement, useId } from "react";
import type { Field } from "./draft.js";
import { useWording } from "./wording.js";

interface FileFieldProps {
  field: Field;
  onChange: (value: File | File[] | undefined) => void;
}

export function FileField({ field, onChange }: FileFieldProps): ReactElement {
  const id = useId();
  const { nameOf } = useWording();
  const { name, file, hint } = field;
  return (
    <div className="sh-field">
      <label htmlFor={id}>{nameOf(name)}</label>
      <input
        id={id}
        type="file"
        className="sh-input"
        required={field.required}
        accept={file?.accept}
        multiple={file?.multiple}
        aria-describedby={hint && `${id}-hint`}
        onChange={({ target }) => {
          const files = [...(target.files ?? [])];
          onChange(file?.multiple && files.length > 0 ? files : files[0]);
        }}
      />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}
