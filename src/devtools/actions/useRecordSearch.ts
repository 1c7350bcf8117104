import { useEffect, useMemo, useReducer, useState } from "react";
import { containsText, type Host, messageOf, rowIdOf, searchRows } from "../../core/host.js";
import type { ActionInfo, Executor, RecordInfo } from "../../core/index.js";
import { useExecutor, useHost } from "../../react/context.js";
import { useCalls } from "../../react/useCalls.js";

const SHOWN = 5;
const TYPING_PAUSE_MS = 200;

interface Matches {
  records: RecordInfo[];
  /** How many more match. */
  more: number;
  problem?: string | undefined;
}

/** The rows that an action can be called for and that hold `text`, on the page or on the server. */
export function useRecordSearch({ id, template }: ActionInfo, text: string): Matches {
  const executor = useExecutor();
  const host = useHost();
  const type = template?.type;
  const [changes, noteChange] = useReducer((count: number) => count + 1, 0);
  useEffect(() => host.onChange(noteChange), [host]);
  const endedCalls = useCalls().filter(({ receipt }) => receipt);
  const [answer, setAnswer] = useState<{
    text: string;
    rows: RecordInfo[];
    total: number;
    problem?: string;
  }>();
  // Reading every record is slow on a large page, so it is done for each search or change, and not each render.
  const onPage = useMemo(
    () => searchPage(executor, host, id, type, text),
    // oxlint-disable-next-line react/exhaustive-deps -- the count stands for the rows
    [executor, host, id, type, text, changes],
  );
  // The server is asked again after a call, and when a row that the page shows has another name.
  const occasion = JSON.stringify([
    endedCalls.at(-1)?.callId,
    endedCalls.length,
    onPage.slice(0, SHOWN).map((it) => [it.id, it.label]),
  ]);

  useEffect(() => {
    const [owner] = host.ownersOf(id);
    const resource = owner?.declared.forRecords && type && host.page.resources.get(type);
    if (!resource) return undefined;
    const asked = new AbortController();
    const timer = setTimeout(() => {
      void searchRows(resource, text, SHOWN, asked.signal)
        .catch((thrown: unknown) => ({ rows: [], total: 0, problem: messageOf(thrown) }))
        .then((found) => {
          const masked = host.page.secrets.toJson(found, Infinity).json as unknown as typeof found;
          if (!asked.signal.aborted) setAnswer({ ...masked, text });
        });
    }, TYPING_PAUSE_MS);
    return () => {
      clearTimeout(timer);
      asked.abort();
    };
  }, [host, id, type, text, occasion]);

  const onServer = answer?.text === text ? answer : undefined;
  const all = [
    ...new Map([...onPage, ...(onServer?.rows ?? [])].map((it) => [it.id, it])).values(),
  ];
  const records = all.toSorted((a, b) => +(b.id === text) - +(a.id === text)).slice(0, SHOWN);
  const more = Math.max(all.length, onServer?.total ?? 0) - records.length;
  return { records, more, problem: onServer?.problem };
}

function searchPage(
  executor: Executor,
  host: Host,
  actionId: string,
  type: string | undefined,
  text: string,
): RecordInfo[] {
  const exposed = executor
    .describe()
    .records.filter((it) => type === undefined || it.type === type);
  const byId = new Map(exposed.map((it) => [it.id, it]));
  // A row may declare its action without being exposed as a record.
  const mounted = [...host.ownersOf(actionId)]
    .flatMap(({ declared }) => rowIdOf(declared.record) ?? [])
    .map((id) => byId.get(id) ?? { id, fields: {} });
  const needle = text.toLowerCase();
  return (mounted.length > 0 ? mounted : exposed).filter(({ id, label = "", fields }) =>
    containsText([id, label, fields], needle),
  );
}
