import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider, confirmLabels, ConfirmPrompt } from "surehand/react";
import { inspectorFromUrl } from "../../inspector.ts";
import { language, namePage } from "../../language.ts";
import { App } from "./App.tsx";
import { copy } from "./copy.ts";
import { policy } from "./useAccount.ts";
import "./pipeline.css";

// Short enough to sit through, and long enough to watch.
const executor = createExecutor({
  policy,
  inspector: await inspectorFromUrl(),
  timeouts: { confirm: 10_000, run: 3_000, expect: 3_000, outcome: 3_000 },
});

namePage(copy.title);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <AgentProvider executor={executor}>
      <App />
      <ConfirmPrompt labels={{ ...confirmLabels[language], fields: copy.fields }} />
      <Devtools labels={devtoolsLabels[language]} defaultOpen defaultTab="chart" />
    </AgentProvider>
  </StrictMode>,
);
