import { useVirtualizer } from "@tanstack/react-virtual";
import { type ReactElement, type ReactNode, useRef } from "react";
import { copy } from "../copy.ts";
import "./table.css";

const ROW_HEIGHT = 48;

export interface Column<Item> {
  /** Also the column's class name. */
  key: string;
  head: ReactNode;
  cell: (item: Item) => ReactNode;
}

interface VirtualTableProps<Item> {
  label: string;
  columns: Column<Item>[];
  items: Item[];
  isBusy: boolean;
}

export function VirtualTable<Item extends { id: string }>(
  props: VirtualTableProps<Item>,
): ReactElement {
  const { label, columns, items, isBusy } = props;
  const scroller = useRef<HTMLElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- Nothing here is memoised.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });

  return (
    // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- The keyboard must scroll it.
    <section ref={scroller} className="scroller" aria-label={label} tabIndex={0}>
      <table aria-label={label} aria-rowcount={items.length + 1} aria-busy={isBusy}>
        <thead>
          <tr aria-rowindex={1}>
            {columns.map(({ key, head }) => (
              <th key={key} className={key} scope="col">
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody style={{ height: virtualizer.getTotalSize() }}>
          {virtualizer.getVirtualItems().map(({ index, start, size }) => {
            const item = items[index] as Item;
            return (
              <tr key={item.id} aria-rowindex={index + 2} style={{ top: start, height: size }}>
                {columns.map(({ key, cell }) => (
                  <td key={key} className={key}>
                    {cell(item)}
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
      {items.length === 0 && (
        <p className="empty">{isBusy ? copy.list.loading : copy.list.empty}</p>
      )}
    </section>
  );
}
