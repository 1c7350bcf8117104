import { notifyManager, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { exposeToWebMCP } from "surehand/webmcp";
import { inspectorFromUrl } from "../../inspector.ts";
import { namePage } from "../../language.ts";
import { copy } from "./copy.ts";
import { REFUND_TIMEOUT } from "./orders/sendRefund.ts";
import { App } from "./shell/App.tsx";
import "./ui/theme.css";

const executor = createExecutor({
  timeouts: { outcome: REFUND_TIMEOUT },
  inspector: await inspectorFromUrl(),
});
exposeToWebMCP(executor);

// By default TanStack tells React on a timer, which a hidden tab slows and a diff does not wait for.
notifyManager.setScheduler(queueMicrotask);

const queryClient = new QueryClient({
  defaultOptions: {
    // By default TanStack pauses a request while offline, and would pay long after the call ended.
    mutations: { networkMode: "always" },
    queries: { networkMode: "always", staleTime: 30_000, retry: false },
  },
});

namePage(copy.title);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <App executor={executor} />
    </QueryClientProvider>
  </StrictMode>,
);
