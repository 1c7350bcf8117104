import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useRecords } from "surehand/react";
import { Link } from "wouter";
import { LedgerView, type Refund } from "../../contract.ts";
import { ledgerQuery } from "../api.ts";
import { date, money, reasons } from "../format.ts";
import { PagedList } from "../ui/PagedList.tsx";
import { SearchBox } from "../ui/SearchBox.tsx";
import { useSearchTool } from "../ui/useSearchTool.ts";
import { useUrlView } from "../ui/useUrlView.ts";
import type { Column } from "../ui/VirtualTable.tsx";

const columns: Column<Refund>[] = [
  { key: "id", head: "Refund", cell: ({ id }) => id },
  {
    key: "order",
    head: "Order",
    cell: ({ order }) => <Link href={`/orders?search=${order}`}>{order}</Link>,
  },
  { key: "customer", head: "Customer", cell: ({ customer }) => customer },
  { key: "reason", head: "Reason", cell: ({ reason }) => reasons[reason] },
  { key: "date", head: "Paid", cell: ({ paidAt }) => date(paidAt) },
  { key: "amount", head: "Amount", cell: ({ cents }) => money(cents) },
];

export function RefundsPage(): ReactElement {
  const queryClient = useQueryClient();
  const [view, setView] = useUrlView(LedgerView);
  const query = useQuery(ledgerQuery(view));
  const { data } = query;

  useRecords(data?.items, {
    type: "refund",
    view: data?.view,
    total: data?.total,
    fields: ({ order, customer, reason, cents }) => ({
      order,
      customer,
      reason,
      amount: money(cents),
    }),
  });
  useSearchTool({
    id: "search_refunds",
    desc: "Search the ledger by refund, order or customer.",
    params: LedgerView,
    shown: data?.view,
    load: (next) => queryClient.fetchQuery(ledgerQuery(next)),
    show: setView,
  });

  return (
    <main>
      <h1>Refunds</h1>
      <p>The server’s ledger: every refund that was paid, newest first.</p>
      <div className="card">
        <div className="toolbar">
          <SearchBox
            label="Search by refund, order or customer"
            value={view.search}
            onSearch={(search) => setView({ search, page: 1 })}
          />
        </div>
        <PagedList
          label="Refunds"
          columns={columns}
          query={query}
          page={view.page}
          onPage={(page) => setView({ ...view, page })}
        />
      </div>
    </main>
  );
}
