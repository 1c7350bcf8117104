import { type ReactElement, useState } from "react";
import { flushSync } from "react-dom";
import { createExecutor, type Receipt } from "surehand";
import { AgentProvider, useAgentState, useAgentTool } from "surehand/react";
import { exposeToWebMCP } from "surehand/webmcp";
import { useWebMCP } from "usewebmcp";
import { show } from "./stage.ts";
import { nativeTools, textOf } from "./webmcp.tsx";

export type Fault = "idle" | "hang" | "refuse" | "revert" | "add";

interface ContenderProps {
  count: number;
  /** Each claims to add one, and only `add` does. */
  handlers: Record<Fault, () => unknown>;
}

function Counter({
  Contender,
}: {
  Contender: (props: ContenderProps) => ReactElement | null;
}): ReactElement {
  const [count, setCount] = useState(0);
  const handlers = {
    idle() {},
    hang: () => new Promise(() => {}),
    // An optimistic update. The bench's server refuses every PUT.
    refuse() {
      setCount(count + 1);
      void fetch("/count", { method: "PUT" }).then(({ ok }) => setCount(ok ? count + 1 : count));
    },
    // A refusal that no request shows, as when it comes over a socket.
    revert() {
      setCount(count + 1);
      setTimeout(setCount, 300, count);
    },
    // It saves first, as a real one would, and then builds on the state of its own render.
    async add() {
      await new Promise((resolve) => setTimeout(resolve, 20));
      flushSync(() => setCount(count + 1));
    },
  };
  return (
    <>
      <output>{count}</output>
      <Contender count={count} handlers={handlers} />
    </>
  );
}

function Surehand({ count, handlers }: ContenderProps): null {
  useAgentState("count", count);
  function useAdder(id: Fault): void {
    useAgentTool({
      id,
      desc: "Add one.",
      async run() {
        await handlers[id]();
        return count + 1;
      },
      expect: { desc: "The count has grown", check: ({ data }) => count === data },
    });
  }
  useAdder("idle");
  useAdder("hang");
  useAdder("refuse");
  useAdder("revert");
  useAdder("add");
  return null;
}

function UseWebMcp({ handlers }: ContenderProps): null {
  function useAdder(name: Fault): void {
    useWebMCP({
      name,
      description: "Add one.",
      async execute() {
        await handlers[name]();
        return "ok";
      },
    });
  }
  useAdder("idle");
  useAdder("hang");
  useAdder("refuse");
  useAdder("revert");
  useAdder("add");
  return null;
}

function Buttons({ handlers }: ContenderProps): ReactElement {
  return (
    <>
      {Object.entries(handlers).map(([name, handler]) => (
        <button key={name} id={name} onClick={handler}>
          {name}
        </button>
      ))}
    </>
  );
}

export function showFaultButtons(): void {
  show(<Counter Contender={Buttons} />);
}

export interface Trial {
  reports: string[];
  /** How many of the calls took effect. */
  count: number;
}

/** What each of `times` simultaneous calls reports within `patience` ms, and what the page then counts. */
export async function provoke(
  contender: "surehand" | "usewebmcp",
  fault: Fault,
  times: number,
  patience: number,
): Promise<Trial> {
  const executor = createExecutor();
  const isOurs = contender === "surehand";
  if (isOurs) exposeToWebMCP(executor);
  const { container } = show(
    <AgentProvider executor={executor}>
      <Counter Contender={isOurs ? Surehand : UseWebMcp} />
    </AgentProvider>,
  );
  const execute = await nativeTools();

  function reportOf(result: string): string {
    if (!isOurs) return textOf(result) === "ok" ? "success" : textOf(result);
    const receipt = JSON.parse(result) as Receipt;
    return receipt.ok ? "success" : receipt.error.code;
  }
  const silence = new Promise<string>((resolve) =>
    setTimeout(resolve, patience, `no answer in ${patience / 1000} s`),
  );
  const reports = await Promise.all(
    Array.from({ length: times }, () => Promise.race([execute(fault, {}).then(reportOf), silence])),
  );
  // Long enough for the rollbacks, and for the late results that follow them.
  await new Promise((resolve) => setTimeout(resolve, 2_000));
  const calls = executor.calls();
  return {
    reports: reports.map((report, index) =>
      calls[index]?.late?.ok === false ? `${report}, then a late failure` : report,
    ),
    count: Number(container.querySelector("output")?.textContent),
  };
}
