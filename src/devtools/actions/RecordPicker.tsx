import { type KeyboardEvent, type ReactElement, useId, useState } from "react";
import { clip } from "../../core/host.js";
import type { ActionInfo } from "../../core/index.js";
import { isComposing } from "../../ui/isComposing.js";
import { useLabels } from "../labels.js";
import { useRecordSearch } from "./useRecordSearch.js";

interface RecordPickerProps {
  action: ActionInfo;
  label: string;
  /** An id, or a search that has not been settled yet. */
  text: string;
  required?: boolean;
  onChange: (text: string) => void;
  onPick: (id: string) => void;
}

/** A combobox that finds a row by its id, label or fields. Any id may also be typed. */
export function RecordPicker({
  action,
  label,
  text,
  required,
  onChange,
  onPick,
}: RecordPickerProps): ReactElement {
  const labels = useLabels();
  const id = useId();
  const [isOpen, setIsOpen] = useState(true);
  const [active, setActive] = useState<string>();
  const { records, more, problem } = useRecordSearch(action, text);
  const at = records.findIndex((record) => record.id === active);
  const chosen = records.find((record) => record.id === text);
  const isShown = isOpen && records.length > 0;

  function pick(recordId: string): void {
    onPick(recordId);
    setIsOpen(false);
    setActive(undefined);
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      const next = event.key === "ArrowDown" ? (at + 1) % records.length : Math.max(at, 0) - 1;
      setActive(records.at(next)?.id);
      setIsOpen(true);
    } else if (event.key === "Enter" && isShown && at >= 0) {
      pick(active as string);
    } else if (event.key === "Escape" && isShown) {
      setIsOpen(false);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  const found = records.length === 0 ? labels.noRecords : isOpen && more > 0 && labels.more(more);
  return (
    <div className="sh-field sh-picker">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        className="sh-input"
        role="combobox"
        required={required}
        autoComplete="off"
        placeholder={labels.findRecord}
        aria-autocomplete="list"
        aria-expanded={isShown}
        aria-controls={`${id}-list`}
        aria-activedescendant={isShown && at >= 0 ? `${id}-${at}` : undefined}
        aria-describedby={`${id}-hint`}
        value={text}
        onChange={(event) => {
          onChange(event.target.value);
          setActive(undefined);
          setIsOpen(true);
        }}
        onClick={() => setIsOpen(true)}
        onKeyDown={onKeyDown}
      />
      <small id={`${id}-hint`}>{problem ?? chosen?.label ?? found}</small>
      <div id={`${id}-list`} role="listbox" aria-label={labels.matches} hidden={!isShown}>
        {isShown &&
          records.map((record, index) => (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events, jsx-a11y/interactive-supports-focus -- the input has the focus and the keys
            <div
              key={record.id}
              id={`${id}-${index}`}
              role="option"
              aria-selected={index === at}
              onMouseDown={(event) => event.preventDefault()}
              onClick={() => pick(record.id)}
            >
              <span className="sh-grow">{clip(record.label ?? "", 80)}</span>{" "}
              <code>{record.id}</code>
            </div>
          ))}
      </div>
    </div>
  );
}
