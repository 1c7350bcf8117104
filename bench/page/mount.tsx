import { type ComponentType, memo } from "react";
import { createExecutor } from "surehand";
import { AgentProvider, useAgentTool, useElementTool } from "surehand/react";
import { compare, type Comparison, type Sample } from "../stats.ts";
import { List, rowMarkup, type RowProps } from "./List.tsx";
import { ensure, quiet, show } from "./stage.ts";

const desc = "Complete or reopen a task.";

let renders = 0;
const countRender = (): number => renders++;

const ROWS = {
  none: memo((props: RowProps) => {
    countRender();
    return rowMarkup(props);
  }),
  function: memo(function FunctionRow(props: RowProps) {
    countRender();
    useAgentTool({
      id: "toggle",
      record: props.row.id,
      desc,
      run: () => props.toggle(props.row.id),
    });
    return rowMarkup(props);
  }),
  element: memo(function ElementRow(props: RowProps) {
    countRender();
    return rowMarkup(props, useElementTool({ id: "toggle", record: props.row.id, desc }));
  }),
} satisfies Record<string, ComponentType<RowProps>>;

/** Render and commit, without the layout that would add the same to both sides. */
function mount(kind: keyof typeof ROWS, count: number): Sample {
  return async () => {
    const executor = createExecutor();
    await quiet();
    renders = 0;
    const start = performance.now();
    const { container, remove } = show(
      <AgentProvider executor={executor}>
        <List count={count} Item={ROWS[kind]} />
      </AgentProvider>,
    );
    const took = performance.now() - start;
    container.hidden = true;
    await quiet();
    ensure(renders === count, `${renders} renders for ${count} rows`);
    ensure(
      (executor.describe().actions[0]?.template?.rows ?? 0) === (kind === "none" ? 0 : count),
      "rows without a tool",
    );
    remove();
    return took;
  };
}

export function mountBesidePlain(kind: "function" | "element"): Promise<Comparison> {
  return compare(mount(kind, 1_000), mount("none", 1_000), 15);
}
