import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider } from "surehand/react";
import { language, namePage } from "../../language.ts";
import { App } from "./App.tsx";
import { copy } from "./copy.ts";
import "./contacts.css";

namePage(copy.title);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <AgentProvider executor={createExecutor()}>
      <App />
      <Devtools labels={devtoolsLabels[language]} defaultOpen />
    </AgentProvider>
  </StrictMode>,
);
