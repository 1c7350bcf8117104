import { createExecutor, type Executor } from "surehand";
import { type CallEvent, callMachine } from "surehand/machines";
import { type AnyActorRef, createActor, toPromise } from "xstate";
import { compare, type Comparison, type Sample } from "../stats.ts";
import { makeRows, type Row } from "./List.tsx";
import { ensure, quiet, timed } from "./stage.ts";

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
  return timed(
    async () =>
      ensure((await executor.call("change")).changed?.records?.updated.length === 1, "no diff"),
    quiet,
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
  }, quiet);
}

export const diffBesideLoop = (): Promise<Comparison> =>
  compare(diffedChange(100_000), plainDiff(100_000), 9);

export const recordsTenfold = (): Promise<Comparison> =>
  compare(diffedChange(100_000), diffedChange(10_000), 9);

function emptyExecutor(): Executor {
  const executor = createExecutor();
  executor.register({ id: "empty", desc: "Do nothing.", kind: "read", run() {} });
  return executor;
}

function queued(count: number): Sample {
  const executor = emptyExecutor();
  return timed(async () => {
    const receipts = await Promise.all(Array.from({ length: count }, () => executor.call("empty")));
    ensure(
      receipts.every(({ ok }) => ok),
      "a queued call failed",
    );
  }, quiet);
}

export const queueTenfold = (): Promise<Comparison> => compare(queued(1_000), queued(100), 5);

const BATCH = 100;

function perCall(call: () => Promise<{ ok: boolean }>): Sample {
  const batch = timed(async () => {
    for (let i = 0; i < BATCH; i++) ensure((await call()).ok, "an empty call failed");
  }, quiet);
  return async () => (await batch()) / BATCH;
}

export function emptyCallBesideChart(): Promise<Comparison> {
  const answer =
    (event: CallEvent) =>
    ({ self }: { self: AnyActorRef }): void =>
      self.send(event);
  const bare = callMachine.provide({
    actions: {
      enqueue: answer({ type: "queue.turn" }),
      lookUp: answer({ type: "lookup.found", action: { id: "empty" } }),
      validate: answer({ type: "args.valid", args: {} }),
      askPolicy: answer({ type: "policy.allow" }),
      snapshotPage: answer({ type: "run.ready" }),
      run: answer({ type: "run.returned" }),
      awaitCommit: answer({ type: "ui.committed" }),
      diffPage: answer({ type: "diff.done", changed: { observed: false } }),
    },
  });
  const executor = emptyExecutor();
  const input = { callId: "1", actionId: "empty" };
  return compare(
    perCall(() => executor.call("empty")),
    perCall(() => toPromise(createActor(bare, { input }).start())),
    10,
  );
}
