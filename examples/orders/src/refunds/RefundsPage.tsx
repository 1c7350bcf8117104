import { useQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useRecords } from "surehand/react";
import { Link } from "wouter";
import { LedgerView, type Refund } from "../../contract.ts";
import { ledgerQuery } from "../api.ts";
import { copy } from "../copy.ts";
import { date, money } from "../format.ts";
import { PagedList } from "../ui/PagedList.tsx";
import { SearchBox } from "../ui/SearchBox.tsx";
import { useSearchTool } from "../ui/useSearchTool.ts";
import { useUrlView } from "../ui/useUrlView.ts";
import type { Column } from "../ui/VirtualTable.tsx";

const columns: Column<Refund>[] = [
  { key: "id", head: copy.fields.refund, cell: ({ id }) => id },
  {
    key: "order",
    head: copy.fields.order,
    cell: ({ order }) => <Link href={`/orders?search=${order}`}>{order}</Link>,
  },
  { key: "customer", head: copy.fields.customer, cell: ({ customer }) => customer },
  { key: "reason", head: copy.fields.reason, cell: ({ reason }) => copy.reasons[reason] },
  { key: "date", head: copy.fields.paid, cell: ({ paidAt }) => date(paidAt) },
  { key: "amount", head: copy.fields.amount, cell: ({ cents }) => money(cents) },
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
    desc: copy.tools.searchRefunds,
    params: LedgerView,
    shown: data?.view,
    load: (next) => queryClient.fetchQuery(ledgerQuery(next)),
    show: setView,
  });

  return (
    <main>
      <h1>{copy.refunds}</h1>
      <p>{copy.refundsIntro}</p>
      <div className="card">
        <div className="toolbar">
          <SearchBox
            label={copy.searchRefunds}
            value={view.search}
            onSearch={(search) => setView({ search, page: 1 })}
          />
        </div>
        <PagedList
          label={copy.refunds}
          columns={columns}
          query={query}
          page={view.page}
          onPage={(page) => setView({ ...view, page })}
        />
      </div>
    </main>
  );
}
