import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { namePage } from "../../language.ts";
import { App } from "./App.tsx";
import { copy } from "./copy.ts";

namePage(copy.title);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
