import { useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider, ConfirmPrompt, useCalls, useRecords } from "surehand/react";
import { Counter } from "./Counter.tsx";

/** Uses every hook, and owns its executor as a server-rendered app does. */
export function ServerApp({ create = createExecutor }) {
  const [executor] = useState(() => create());
  return (
    <AgentProvider executor={executor}>
      <Counter />
      <Calls />
      <ConfirmPrompt />
    </AgentProvider>
  );
}

function Calls() {
  useRecords([], { fields: () => ({}) });
  return <p>{useCalls().length}</p>;
}

export const SERVER_HTML = "<output>0</output><p>0</p>";
