import { type ComponentType, memo, type ReactElement, useCallback, useState } from "react";

export interface Row {
  id: string;
  text: string;
  done: boolean;
}

export interface ToolsProps {
  rows: Row[];
  toggle: (id: string) => void;
}

export interface RowProps {
  row: Row;
  toggle: (id: string) => void;
}

export function makeRows(count: number): Row[] {
  return Array.from({ length: count }, (_, i) => ({ id: `r${i}`, text: `Task ${i}`, done: false }));
}

export function rowMarkup(
  { row, toggle }: RowProps,
  ref?: (element: HTMLElement | null) => void,
): ReactElement {
  return (
    <li>
      <label>
        <input
          ref={ref}
          id={row.id}
          type="checkbox"
          checked={row.done}
          onChange={() => toggle(row.id)}
        />
        {row.text}
      </label>
    </li>
  );
}

export const PlainRow = memo((props: RowProps) => rowMarkup(props));

interface ListProps {
  count: number;
  /** Renders nothing, and gives one contender its way in. */
  Tools?: ComponentType<ToolsProps>;
  Item?: ComponentType<RowProps>;
}

/** The list that every contender works on. */
export function List({ count, Tools, Item = PlainRow }: ListProps): ReactElement {
  const [rows, setRows] = useState(() => makeRows(count));
  const toggle = useCallback(
    (id: string) =>
      setRows((all) => all.map((row) => (row.id === id ? { ...row, done: !row.done } : row))),
    [],
  );
  return (
    <ul>
      {Tools && <Tools rows={rows} toggle={toggle} />}
      {rows.map((row) => (
        <Item key={row.id} row={row} toggle={toggle} />
      ))}
    </ul>
  );
}
