import { type KeyboardEvent, type ReactElement, useState } from "react";
import { isComposing } from "../../ui/isComposing.js";
import { useLabels } from "../labels.js";

/** A form's schema lists only the fields on show, but a call may name one that appears later. */
export function AddField({ onAdd }: { onAdd: (name: string) => void }): ReactElement {
  const labels = useLabels();
  const [name, setName] = useState("");

  function add(): void {
    if (name.trim()) onAdd(name.trim());
    setName("");
  }

  function addOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    add();
  }

  return (
    <div className="sh-row">
      <input
        className="sh-input"
        aria-label={labels.otherField}
        placeholder={labels.otherField}
        value={name}
        onChange={(event) => setName(event.target.value)}
        onKeyDown={addOnEnter}
      />
      <button type="button" className="sh-button" onClick={add}>
        {labels.add}
      </button>
    </div>
  );
}
