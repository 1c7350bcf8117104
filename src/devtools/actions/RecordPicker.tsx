import { type KeyboardEvent, type ReactElement, useEffect, useId, useRef, useState } from "react";
import { clip } from "../../core/host.js";
import type { ActionInfo } from "../../core/index.js";
import { isComposing } from "../../ui/isComposing.js";
import { useLabels } from "../labels.js";
import { useRecordSearch } from "./useRecordSearch.js";

interface RecordPickerProps {
  action: ActionInfo;
  label: string;
  /** The form gets an entry of this name when `text` is the label of exactly one row. */
  name?: string;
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
  name,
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
  const named = records.filter((record) => record.label?.toLowerCase() === text.toLowerCase());
  const meant = name && text && !chosen && more === 0 && named.length === 1 ? named[0] : undefined;
  const isShown = isOpen && records.length > 0;

  const list = useRef<HTMLDivElement>(null);
  // The focus stays in the input, so the browser does not scroll to the option.
  useEffect(() => {
    list.current?.children[at]?.scrollIntoView?.({ block: "nearest" });
  }, [at]);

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

  const failure = problem && (labels.isReadable(problem) ? problem : labels.searchFailed);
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
      {meant && <input type="hidden" name={name} value={meant.id} />}
      <small id={`${id}-hint`} title={problem}>
        {failure ?? chosen?.label ?? meant?.id ?? found}
      </small>
      <div
        ref={list}
        id={`${id}-list`}
        role="listbox"
        aria-label={labels.matches}
        hidden={!isShown}
      >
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
