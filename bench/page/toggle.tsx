import { useLayoutEffect } from "react";
import { flushSync } from "react-dom";
import { createExecutor, type Executor, type ExecutorOptions, type Receipt } from "surehand";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { compare, type Comparison, type Sample } from "../stats.ts";
import { List, type ToolsProps } from "./List.tsx";
import { ensure, samplesFor, show, timed } from "./stage.ts";

export const ROW = "r5";

function SurehandTools({ rows, toggle }: ToolsProps): null {
  useRecords(rows, { label: (row) => row.text, fields: ({ text, done }) => ({ text, done }) });
  useAgentTool({
    id: "toggle",
    desc: "Complete or reopen a task.",
    forRecords: true,
    run({ record }) {
      toggle(record);
      return { done: !rows.find(({ id }) => id === record)?.done };
    },
    expect: {
      desc: "The task has switched",
      check: ({ args, data, record }) => record(args.record)?.done === data.done,
    },
  });
  return null;
}

export function showSurehandList(count: number, options?: ExecutorOptions): Executor {
  const executor = createExecutor(options);
  show(
    <AgentProvider executor={executor}>
      <List count={count} Tools={SurehandTools} />
    </AgentProvider>,
  );
  return executor;
}

export function ensureToggled(receipt: Receipt): void {
  const isToggled = receipt.ok && receipt.expect && receipt.changed.records?.updated.length === 1;
  if (!isToggled) ensure(false, JSON.stringify(receipt));
}

export function verifiedToggle(count: number, options?: ExecutorOptions): Sample {
  const executor = showSurehandList(count, options);
  return timed(async () => ensureToggled(await executor.call("toggle", { record: ROW })));
}

function bareToggle(count: number): Sample {
  let toggleRow: ToolsProps["toggle"];
  function Handle({ toggle }: ToolsProps): null {
    useLayoutEffect(() => void (toggleRow = toggle), [toggle]);
    return null;
  }
  show(<List count={count} Tools={Handle} />);
  return timed(() => flushSync(() => toggleRow(ROW)));
}

export function toggleBesideFlushSync(count: number): Promise<Comparison> {
  return compare(verifiedToggle(count), bareToggle(count), samplesFor(count));
}

export function toggleBesideUnwatched(count: number): Promise<Comparison> {
  return compare(
    verifiedToggle(count),
    verifiedToggle(count, { requests: false }),
    samplesFor(count),
  );
}
