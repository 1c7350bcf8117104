import { createExecutor } from "surehand";
import { compare, type Comparison, type Sample } from "../stats.ts";
import { makeRows, type Row } from "./List.tsx";
import { ensure, timed } from "./stage.ts";

const fields = ({ text, done }: Row): Record<string, unknown> => ({ text, done });

function changeOne(rows: Row[]): void {
  const row = rows[rows.length / 2] as Row;
  row.done = !row.done;
}

/** A whole call, both snapshots included, on a store that mutates in place. */
function diffedChange(count: number): Sample {
  const rows = makeRows(count);
  const executor = createExecutor();
  executor.exposeRecords(() => rows, { fields });
  executor.register({ id: "change", desc: "Change one record.", run: () => changeOne(rows) });
  return timed(async () =>
    ensure((await executor.call("change")).changed?.records?.updated.length === 1, "no diff"),
  );
}

function plainDiff(count: number): Sample {
  const rows = makeRows(count);
  return timed(() => {
    const before = new Map<string, Record<string, unknown>>();
    for (const row of rows) before.set(row.id, fields(row));
    changeOne(rows);
    let updated = 0;
    for (const row of rows) {
      const [old, now] = [before.get(row.id), fields(row)];
      for (const name in now) if (now[name] !== old?.[name]) updated++;
    }
    ensure(updated === 1, "no diff");
  });
}

export const diffBesideLoop = (): Promise<Comparison> =>
  compare(diffedChange(100_000), plainDiff(100_000), 9);
