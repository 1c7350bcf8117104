import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { Executor, Policy } from "surehand";
import { Assistant, assistantLabels } from "surehand/assistant";
import { Devtools, devtoolsLabels } from "surehand/devtools";
import { AgentProvider, confirmLabels, ConfirmPrompt } from "surehand/react";
import { Redirect, Route, Switch } from "wouter";
import { language } from "../../../language.ts";
import { roleQuery } from "../api.ts";
import { copy } from "../copy.ts";
import { OrdersPage } from "../orders/OrdersPage.tsx";
import { RefundsPage } from "../refunds/RefundsPage.tsx";
import { Notices } from "../ui/Notices.tsx";
import { Navigation } from "./Navigation.tsx";
import { NetworkDialog } from "./NetworkDialog.tsx";
import { RoleSwitch } from "./RoleSwitch.tsx";
import "./shell.css";

const promptLabels = {
  ...confirmLabels[language],
  fields: copy.fields,
  values: { status: copy.statuses, reason: copy.reasons },
};

export function App({ executor }: { executor: Executor }): ReactElement {
  const { data: role } = useQuery(roleQuery);
  const canRefund = role === "support";

  // This spares a viewer a prompt and a request. It is the server that enforces the role.
  const policy: Policy = ({ action }) =>
    canRefund || action.kind === "read" ? "allow" : { deny: "A viewer can only read" };

  return (
    <AgentProvider executor={executor} policy={policy}>
      <Notices>
        <header className="masthead">
          <strong>{copy.title}</strong>
          <Navigation />
          <NetworkDialog />
          <RoleSwitch role={role} />
        </header>
        <Switch>
          <Route path="/orders">
            <OrdersPage canRefund={canRefund} />
          </Route>
          <Route path="/refunds" component={RefundsPage} />
          <Redirect to="/orders" replace />
        </Switch>
      </Notices>
      <ConfirmPrompt labels={promptLabels} />
      <Devtools labels={devtoolsLabels[language]} />
      <Assistant
        api="/api/chat"
        labels={assistantLabels[language]}
        note={import.meta.env.MODEL_NAME || copy.scriptedModel}
        suggestions={copy.suggestions}
      />
    </AgentProvider>
  );
}
