import { createRoot } from "react-dom/client";
import { createExecutor } from "surehand";
import { Assistant, assistantLabels } from "surehand/assistant";
import { AgentProvider } from "surehand/react";

const executor = createExecutor();
const invoices = executor.exposeResource({
  type: "invoice",
  get: async (ids) => (await fetch(`/api/invoices?ids=${ids.join()}`)).json(),
  label: ({ id }: { id: string; isPaid: boolean }) => `Invoice ${id}`,
  fields: ({ isPaid }) => ({ isPaid }),
});
executor.register({
  id: "pay",
  desc: "Pay an invoice.",
  forRecords: invoices,
  sets: () => ({ isPaid: true }),
  run: ({ record }) => ({ paid: fetch(`/api/pay/${record}`, { method: "POST" }) }),
  outcome: ({ data }) => data.paid,
});
executor.register({
  id: "close_account",
  desc: "Close the account.",
  kind: "danger",
  run: () => fetch("/api/close", { method: "POST" }),
});

createRoot(document.getElementById("root")).render(
  <AgentProvider executor={executor}>
    <Assistant
      api="/api/chat"
      storageKey="chat"
      suggestions={["Pay invoice 7"]}
      labels={assistantLabels[location.search === "?zh" ? "zh" : "en"]}
      defaultOpen
    />
  </AgentProvider>,
);
