import { useQuery } from "@tanstack/react-query";
import type { ReactElement } from "react";
import type { Executor, Policy } from "surehand";
import { Assistant } from "surehand/assistant";
import { Devtools } from "surehand/devtools";
import { AgentProvider, ConfirmPrompt } from "surehand/react";
import { Redirect, Route, Switch } from "wouter";
import { roleQuery } from "../api.ts";
import { OrdersPage } from "../orders/OrdersPage.tsx";
import { RefundsPage } from "../refunds/RefundsPage.tsx";
import { Notices } from "../ui/Notices.tsx";
import { Navigation } from "./Navigation.tsx";
import { NetworkDialog } from "./NetworkDialog.tsx";
import { RoleSwitch } from "./RoleSwitch.tsx";
import "./shell.css";

const SUGGESTIONS = ["Refund ORD-19998", "What happened to ORD-19998?"];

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
          <strong>Back office</strong>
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
      <ConfirmPrompt />
      <Devtools />
      <Assistant
        api="/api/chat"
        note={import.meta.env.MODEL_NAME || "Scripted model"}
        suggestions={SUGGESTIONS}
      />
    </AgentProvider>
  );
}
