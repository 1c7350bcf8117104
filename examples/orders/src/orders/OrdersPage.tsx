import { useQuery, useQueryClient } from "@tanstack/react-query";
import { type ReactElement, useState } from "react";
import { type Order, OrdersView, Status } from "../../contract.ts";
import { ordersQuery } from "../api.ts";
import { copy } from "../copy.ts";
import { tally } from "../format.ts";
import { PagedList } from "../ui/PagedList.tsx";
import { SearchBox } from "../ui/SearchBox.tsx";
import { useSearchTool } from "../ui/useSearchTool.ts";
import { useUrlView } from "../ui/useUrlView.ts";
import { orderColumns, refundColumn, selectColumn } from "./columns.tsx";
import { RefundDialog } from "./RefundDialog.tsx";
import { useOrderTools } from "./useOrderTools.ts";
import { useUnconfirmed } from "./useRefund.ts";
import { useSelection } from "./useSelection.ts";

export function OrdersPage({ canRefund }: { canRefund: boolean }): ReactElement {
  const queryClient = useQueryClient();
  const [view, setView] = useUrlView(OrdersView);
  const query = useQuery(ordersQuery(view));
  const selection = useSelection(query.data);
  const unconfirmed = useUnconfirmed(query.data);
  const [refunding, setRefunding] = useState<Order[]>();

  useOrderTools(query.data, selection, unconfirmed);
  useSearchTool({
    id: "search_orders",
    desc: copy.tools.searchOrders,
    params: OrdersView,
    shown: query.data?.view,
    load: (next) => queryClient.fetchQuery(ordersQuery(next)),
    show: setView,
  });

  const columns = orderColumns(unconfirmed);
  return (
    <main>
      <h1>{copy.orders}</h1>
      <p>{canRefund ? copy.ordersIntro : copy.readOnly}</p>
      <div className="card">
        <div className="toolbar">
          <SearchBox
            label={copy.searchOrders}
            value={view.search}
            onSearch={(search) => setView({ ...view, search, page: 1 })}
          />
          <div className="segments" role="group" aria-label={copy.fields.status}>
            {(["all", ...Status.options] as const).map((status) => (
              <button
                key={status}
                aria-pressed={status === view.status}
                onClick={() => setView({ ...view, status, page: 1 })}
              >
                {copy.statuses[status]}
              </button>
            ))}
          </div>
          {canRefund && selection.selected.length > 0 && (
            <button className="primary" onClick={() => setRefunding(selection.selected)}>
              {copy.refund.of(tally(selection.selected))}
            </button>
          )}
        </div>
        <PagedList
          label={copy.orders}
          columns={
            canRefund ? [selectColumn(selection), ...columns, refundColumn(setRefunding)] : columns
          }
          query={query}
          page={view.page}
          onPage={(page) => setView({ ...view, page })}
        />
      </div>
      {refunding && <RefundDialog orders={refunding} onClose={() => setRefunding(undefined)} />}
    </main>
  );
}
