import { useState } from "react";
import type { Listing, Order, OrdersView } from "../../contract.ts";

export interface Selection {
  selectable: Order[];
  selected: Order[];
  select: (ids: string[]) => void;
}

/** Only refundable orders of the view on screen, so that a bulk refund holds no surprise. */
export function useSelection(list: Listing<Order, OrdersView> | undefined): Selection {
  const view = JSON.stringify(list?.view);
  const [chosen, setChosen] = useState({ view, ids: new Set<string>() });
  const select = (ids: string[]): void => setChosen({ view, ids: new Set(ids) });
  if (chosen.view !== view) select([]);

  const selectable = list?.items.filter(({ status }) => status !== "refunded") ?? [];
  return { selectable, selected: selectable.filter(({ id }) => chosen.ids.has(id)), select };
}
