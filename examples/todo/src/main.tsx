import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider, confirmLabels, ConfirmPrompt } from "surehand/react";
import { App } from "./App.tsx";
import { copy, language } from "./copy.ts";
import "./todo.css";

const executor = createExecutor();

document.documentElement.lang = language;
document.title = `${copy.title} · Surehand`;

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <AgentProvider executor={executor}>
      <App />
      <ConfirmPrompt labels={confirmLabels[language]} />
      <Devtools labels={devtoolsLabels[language]} defaultOpen={innerWidth >= 1280} />
    </AgentProvider>
  </StrictMode>,
);
