import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { Devtools } from "surehand/devtools";
import { AgentProvider, ConfirmPrompt } from "surehand/react";
import { inspectorFromUrl } from "../../inspector.ts";
import { App } from "./App.tsx";
import { policy } from "./useAccount.ts";
import "./pipeline.css";

// Short enough to sit through, and long enough to watch.
const executor = createExecutor({
  policy,
  inspector: await inspectorFromUrl(),
  timeouts: { confirm: 10_000, run: 3_000, expect: 3_000, outcome: 3_000 },
});

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <AgentProvider executor={executor}>
      <App />
      <ConfirmPrompt />
      <Devtools defaultOpen defaultTab="chart" />
    </AgentProvider>
  </StrictMode>,
);
