import { useQueryClient } from "@tanstack/react-query";
import type { RaRecord } from "ra-core";
import { useEffect } from "react";
import { useExecutor } from "../react/context.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { readAccess } from "./access.js";
import { rowFields } from "./detailFields.js";
import { isListed, isListedKey } from "./filters.js";
import { labelOf, listedFields } from "./options.js";
import { type Place, recordsIn, type Shown, shownOf, totalIn } from "./screen.js";
import type { Table } from "./Table.js";

/** Exposes the resource's rows that are on the screen, for as long as there are any to load or show. */
export function useScreen(table: Table, place: Place, isPerRecord: boolean): void {
  const executor = useExecutor();
  const client = useQueryClient();
  const { isOnList, openId } = place;

  useCommitEffect(() => executor.notify());
  useEffect(() => {
    let shown: Shown | undefined;
    let withdraw: (() => void) | undefined;
    /** The data whose rows `canAccess` was last asked about, and those that it allowed. */
    let judged: { data: unknown; allowed?: Set<RaRecord> } | undefined;

    const isAllowed = (record: RaRecord): boolean => !isPerRecord || !!judged?.allowed?.has(record);

    function items(): RaRecord[] | undefined {
      const data = shown?.query.state.data;
      const isJudged = !isPerRecord || (judged?.data === data && judged?.allowed);
      return data !== undefined && isJudged ? recordsIn(data) : undefined;
    }

    async function judge(data: unknown): Promise<void> {
      const mine: NonNullable<typeof judged> = (judged = { data });
      const { readable } = await readAccess(table.app.auth, table.name);
      mine.allowed = new Set((await readable?.(recordsIn(data))) ?? recordsIn(data));
      executor.notify();
    }

    function expose(): () => void {
      const label = labelOf(table.options);
      return executor.exposeRecords(items, {
        type: table.name,
        fields(record) {
          // A refused row keeps its place, so that "the third row" is the one that the person means.
          if (!isAllowed(record)) return {};
          return shown?.list ? rowFields(table, record) : listedFields(table.options, record);
        },
        ...(label && { label: (record) => (isAllowed(record) ? label(record) : `${record.id}`) }),
        view: () => (shown?.list ? viewOf(table, shown.list) : { record: openId }),
        total: () => (shown?.list && !isPerRecord ? totalIn(shown.query.state.data) : undefined),
      });
    }

    function look(): void {
      shown = shownOf(client, table.name, { isOnList, openId });
      const { data, status } = shown?.query.state ?? {};
      if (shown && (data !== undefined || status !== "error")) withdraw ??= expose();
      else {
        withdraw?.();
        withdraw = undefined;
      }
      if (isPerRecord && data !== undefined && judged?.data !== data) void judge(data);
      executor.notify();
    }

    look();
    // The other events come while a component renders.
    const unsubscribe = client.getQueryCache().subscribe(({ type, query }) => {
      const isNews = type === "updated" || type === "observerAdded" || type === "observerRemoved";
      if (isNews && query.queryKey[0] === table.name) look();
    });
    return () => {
      unsubscribe();
      withdraw?.();
    };
  }, [executor, client, table, isOnList, openId, isPerRecord]);
}

function viewOf({ options }: Table, list: NonNullable<Shown["list"]>): object {
  const { sort, pagination, target, id } = list;
  const all = Object.entries({ ...list.filter, ...(target && { [target]: id }) });
  const listed = all.filter(([key]) => isListedKey(options, key));
  const field = sort && (isListed(options, sort.field) ? sort.field : "(not listed)");
  return {
    filter: Object.fromEntries(listed),
    ...(listed.length < all.length && { otherFilters: all.length - listed.length }),
    sort: sort?.order === "DESC" ? `-${field}` : field,
    page: pagination?.page,
  };
}
