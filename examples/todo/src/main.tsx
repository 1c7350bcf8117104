import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { Assistant, assistantLabels } from "surehand/assistant";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider, confirmLabels, ConfirmPrompt } from "surehand/react";
import { exposeToWebMCP } from "surehand/webmcp";
import { inspectorFromUrl } from "../../inspector.ts";
import { language, namePage } from "../../language.ts";
import { App } from "./App.tsx";
import { copy } from "./copy.ts";
import { suggestions } from "./suggestions.ts";
import "./todo.css";

const executor = createExecutor({ inspector: await inspectorFromUrl() });
exposeToWebMCP(executor);

const hasRoomForPanels = innerWidth >= 1280;

const promptLabels = {
  ...confirmLabels[language],
  fields: copy.fields,
  values: { status: copy.filters, priority: copy.priorities },
};

namePage(copy.title);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <AgentProvider executor={executor}>
      <App />
      <ConfirmPrompt labels={promptLabels} />
      <Devtools labels={devtoolsLabels[language]} defaultOpen={hasRoomForPanels} />
      <Assistant
        api="/api/chat"
        storageKey="surehand-todo:conversation"
        labels={assistantLabels[language]}
        defaultOpen={hasRoomForPanels}
        note={import.meta.env.MODEL_NAME || copy.scriptedModel}
        suggestions={suggestions[language]}
      />
    </AgentProvider>
  </StrictMode>,
);
