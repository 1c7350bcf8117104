import { type ReactNode, useEffect } from "react";
import { Assistant, assistantLabels } from "surehand/assistant";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider, type AgentProviderProps, confirmLabels } from "surehand/react";
import { AdminAgent } from "surehand/react-admin";
import * as z from "zod";
import { language } from "../../../language.ts";
import { STATUSES } from "../../contract.ts";
import { suggestions } from "../../suggestions.ts";
import { copy } from "../copy.ts";
import { declareRefund } from "./refund.ts";

const orders = {
  fields: ["date", "customer_id", "customer", "status", "total", "note"],
  references: { customer_id: "customers" },
  label: copy.order,
  update: z.object({ status: z.enum(STATUSES), note: z.string() }).partial(),
};
// The agent may give a new customer an email address, and can read none.
const newCustomer = z.object({ name: z.string(), email: z.string(), city: z.string() });
const customers = { fields: ["name", "city"], create: newCustomer, delete: true };

const note = import.meta.env.MODEL_NAME || copy.scriptedModel;
const words = { fields: copy.fields, values: { status: copy.statuses } };
const labels = { ...assistantLabels[language], confirm: { ...confirmLabels[language], ...words } };

/** Goes around the layout, where react-admin's hooks work and nothing unmounts between pages. */
export function Agent({ executor, children }: AgentProviderProps): ReactNode {
  useEffect(() => declareRefund(executor), [executor]);
  return (
    <AgentProvider executor={executor}>
      {children}
      <AdminAgent resources={{ orders, customers }} unsavedSummary={copy.unsaved} />
      <Assistant api="/api/chat" labels={labels} note={note} suggestions={suggestions[language]} />
      <Devtools labels={devtoolsLabels[language]} />
    </AgentProvider>
  );
}
