import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { type LedgerView, type Listing, PAGE_SIZE } from "../../contract.ts";
import { copy } from "../copy.ts";
import { count } from "../format.ts";
import { type Column, VirtualTable } from "./VirtualTable.tsx";

interface PagedListProps<Item> {
  label: string;
  columns: Column<Item>[];
  query: UseQueryResult<Listing<Item, LedgerView>>;
  page: number;
  onPage: (page: number) => void;
}

export function PagedList<Item extends { id: string }>(props: PagedListProps<Item>): ReactElement {
  const { label, columns, query, page, onPage } = props;
  const { data, error } = query;
  const pages = Math.max(1, Math.ceil((data?.total ?? 0) / PAGE_SIZE));

  return (
    <>
      {error && (
        <p className="failure" role="alert">
          {copy.list.failed} {error.message}
          <button onClick={() => void query.refetch()}>{copy.list.retry}</button>
        </p>
      )}
      <VirtualTable
        // Each view starts at its top.
        key={JSON.stringify(data?.view)}
        label={label}
        columns={columns}
        items={data?.items ?? []}
        isBusy={query.isPending || query.isPlaceholderData}
      />
      <nav className="pager" aria-label={copy.list.pages}>
        <span>{data && copy.list.position(count(data.total), data.view.page, pages)}</span>
        <button disabled={page === 1} onClick={() => onPage(Math.min(page - 1, pages))}>
          {copy.list.previous}
        </button>
        <button disabled={page >= pages} onClick={() => onPage(page + 1)}>
          {copy.list.next}
        </button>
      </nav>
    </>
  );
}
