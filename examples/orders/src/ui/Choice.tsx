import { type ReactElement, useId } from "react";

interface ChoiceProps {
  label: string;
  name: string;
  options: Record<string, string>;
  initial?: string | number;
}

export function Choice({ label, name, options, initial }: ChoiceProps): ReactElement {
  const id = useId();
  return (
    <div className="choice">
      <label htmlFor={id}>{label}</label>
      <select id={id} name={name} defaultValue={initial}>
        {Object.entries(options).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </div>
  );
}
