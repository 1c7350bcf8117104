import { type ChangeEvent, type ReactElement, useId } from "react";
import type { JsonObject } from "../../core/index.js";
import { type Draft, type Field, textOf } from "./draft.js";
import { useWording } from "./wording.js";

interface ArgsFieldsProps {
  fields: Field[];
  args: JsonObject;
  draft: Draft;
  onChange: (draft: Draft) => void;
  sensitive?: readonly string[];
  /** Whether the browser refuses to submit while a required field is empty. */
  refusesEmpty?: boolean;
}

/** A control for each of an action's arguments. */
export function ArgsFields({
  fields,
  args,
  draft,
  onChange,
  sensitive,
  refusesEmpty = false,
}: ArgsFieldsProps): ReactElement {
  return (
    <>
      {fields.map((field) => {
        const initial = textOf(
          field,
          Object.hasOwn(args, field.name) ? args[field.name] : undefined,
        );
        return (
          <ArgField
            key={field.name}
            field={field}
            text={draft.get(field.name) ?? initial}
            isLong={initial.length > 40 || initial.includes("\n")}
            refusesEmpty={refusesEmpty}
            isSecret={sensitive?.includes(field.name) ?? false}
            onChange={(text) => onChange(new Map(draft).set(field.name, text))}
          />
        );
      })}
    </>
  );
}

interface ArgFieldProps {
  field: Field;
  text: string;
  /** A one-line input would hide part of what the person is approving. */
  isLong: boolean;
  isSecret: boolean;
  refusesEmpty: boolean;
  onChange: (text: string) => void;
}

function ArgField({
  field,
  text,
  isLong,
  isSecret,
  refusesEmpty,
  onChange,
}: ArgFieldProps): ReactElement {
  const id = useId();
  const { nameOf, wordFor } = useWording();
  const shared = {
    id,
    className: "sh-input",
    value: text,
    required: refusesEmpty && field.required,
    "aria-required": field.required,
    "aria-describedby": field.hint && `${id}-hint`,
    onChange: (event: ChangeEvent<HTMLElement & { value: string }>) => onChange(event.target.value),
  };

  function control(): ReactElement {
    if (isSecret) return <input {...shared} type="password" autoComplete="off" />;
    if (field.control === "choice") {
      return (
        <select {...shared}>
          {(!field.required || text === "") && <option value="">—</option>}
          {field.choices.map((choice) => (
            <option key={textOf(field, choice)} value={textOf(field, choice)}>
              {wordFor(field.name, choice)}
            </option>
          ))}
        </select>
      );
    }
    if (field.control === "json" || isLong) {
      return <textarea {...shared} data-control={field.control} rows={3} spellCheck={false} />;
    }
    return (
      <input
        {...shared}
        inputMode={field.control === "number" ? "decimal" : "text"}
        autoComplete="off"
      />
    );
  }

  return (
    <div className="sh-field">
      <label htmlFor={id}>{nameOf(field.name)}</label>
      {control()}
      {field.hint && <small id={`${id}-hint`}>{field.hint}</small>}
    </div>
  );
}
