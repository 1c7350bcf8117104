import { type ReactElement, useState } from "react";
import { createExecutor, type Executor, type Receipt } from "surehand";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { makeRows, PlainRow } from "./List.tsx";
import { ensure, show } from "./stage.ts";

/** How the app is written, beyond what every case has. */
export interface Variant {
  /** With `sets` and `deletes`, or else with `expect`. */
  isDeclared: boolean;
  hasOutcome?: boolean;
  /** Whether the person is asked, and a subscriber reads the tools and the calls at each event. */
  isWatched?: boolean;
}

interface Seen {
  args: { record: string };
  record: (id: string) => Record<string, unknown> | undefined;
}

const ROWS = 10_000;
const records = Array.from({ length: 500 }, (_, i) => `r${i * 20}`);
const rowIn = ({ args, record }: Seen): Record<string, unknown> | undefined => record(args.record);
const ignore = (): void => {};

let executor: Executor;
let fieldsCalls = 0;
let undo: string | undefined;

/** Every callback is inline, so each render's closures hold that render's rows. */
function Tasks({ isDeclared, hasOutcome, isWatched }: Variant): ReactElement {
  const [rows, setRows] = useState(() => makeRows(ROWS));
  const tasks = useRecords(rows, {
    type: "task",
    label: (row) => row.text,
    fields({ text, done }) {
      fieldsCalls++;
      return { text, done };
    },
  });
  const setDone = (id: string, done: boolean): void =>
    setRows((all) => all.map((row) => (row.id === id ? { ...row, done } : row)));
  const shared = {
    forRecords: tasks,
    many: true,
    desc: `Change some of the ${rows.length} tasks.`,
    ...(isWatched && { confirm: "always" as const }),
    ...(hasOutcome && { outcome: () => new Promise((resolve) => setTimeout(resolve, 20)) }),
  };

  useAgentTool({
    ...shared,
    id: "complete",
    ...(isDeclared
      ? { sets: () => ({ done: true }) }
      : { expect: { desc: "Done", check: (seen: Seen) => rowIn(seen)?.done === true } }),
    run: ({ record }) => setDone(record, true),
    undo: { run: ({ args, fields }) => setDone(args.record, fields.done) },
  });
  useAgentTool({
    ...shared,
    id: "delete",
    ...(isDeclared
      ? { deletes: true }
      : { expect: { desc: "Gone", check: (seen: Seen) => !rowIn(seen) } }),
    run: ({ record }) => setRows(rows.filter(({ id }) => id !== record)),
    undo: { run: ({ item }) => setRows([...rows, item]) },
  });
  return (
    <ul>
      {rows.map((row) => (
        <PlainRow key={row.id} row={row} toggle={ignore} />
      ))}
    </ul>
  );
}

function ensureAllRows(receipt: Receipt): void {
  ensure(receipt.ok && receipt.rows?.ok === records.length, JSON.stringify(receipt));
}

export function showTasks(variant: Variant): void {
  executor = createExecutor();
  executor.onConfirm((request) => request.approve());
  if (variant.isWatched) executor.subscribe(() => [executor.tools(), executor.calls()]);
  show(
    <AgentProvider executor={executor}>
      <Tasks {...variant} />
    </AgentProvider>,
  );
}

/** Gives the number of times that `fields` was called. */
export async function changeTasks(action: "complete" | "delete"): Promise<number> {
  fieldsCalls = 0;
  const receipt = await executor.call(action, { records });
  ensureAllRows(receipt);
  undo = receipt.undo;
  return fieldsCalls;
}

/** Shows that what was kept is enough. */
export async function undoTasks(): Promise<void> {
  ensureAllRows(await executor.undo(undo as string));
}
