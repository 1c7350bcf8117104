import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { namePage } from "../../language.ts";
import { executor } from "./agent/executor.ts";
import { App } from "./App.tsx";
import { copy } from "./copy.ts";

namePage(copy.title);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App executor={executor} />
  </StrictMode>,
);
