import { useIsFetching } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useLocation, useNavigate } from "react-admin";
import { Assistant, assistantLabels } from "surehand/assistant";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider, confirmLabels, usePages } from "surehand/react";
import { language } from "../../../language.ts";
import { suggestions } from "../../suggestions.ts";
import { copy } from "../copy.ts";
import { executor } from "./executor.ts";
import { SharedUndoBar } from "./SharedUndoBar.tsx";
import { useOrderTools } from "./useOrderTools.ts";
import { useServerRecords } from "./useServerRecords.ts";

const note = import.meta.env.MODEL_NAME || copy.scriptedModel;
const wording = { fields: copy.fields, values: { status: copy.statuses } };
const labels = {
  ...assistantLabels[language],
  confirm: { ...confirmLabels[language], ...wording },
};

const unsavedSummary = copy.unsaved;
const pages = [
  { path: "/orders", desc: "The list of orders" },
  { path: "/orders/:id", desc: "One order, in a form" },
  { path: "/customers", desc: "The list of customers" },
];

/** Goes around the layout, where react-admin's hooks work and nothing unmounts between pages. */
export function Agent({ children }: { children: ReactNode }): ReactNode {
  return (
    <AgentProvider executor={executor}>
      <div aria-busy={useIsFetching() > 0}>{children}</div>
      <SharedUndoBar>
        <Declarations />
      </SharedUndoBar>
      <Assistant api="/api/chat" labels={labels} note={note} suggestions={suggestions[language]} />
      <Devtools labels={devtoolsLabels[language]} />
    </AgentProvider>
  );
}

function Declarations(): null {
  useServerRecords("orders", ["date", "customer", "status", "total", "note"]);
  useServerRecords("customers", ["name", "city"]);
  useOrderTools();
  usePages({ current: useLocation().pathname, open: useNavigate(), pages, unsavedSummary });
  return null;
}
