import { useQueryClient } from "@tanstack/react-query";
import type { ReactElement } from "react";
import { useAgentState, useAgentTool } from "surehand/react";
import { Link, useLocation } from "wouter";
import * as z from "zod";
import { LedgerView, OrdersView } from "../../contract.ts";
import { ledgerQuery, ordersQuery } from "../api.ts";
import { copy } from "../copy.ts";

const ROUTES = { "/orders": copy.orders, "/refunds": copy.refunds };

export function Navigation(): ReactElement {
  const queryClient = useQueryClient();
  const [location, navigate] = useLocation();

  useAgentState("route", location);
  useAgentTool({
    id: "go_to",
    desc: copy.tools.goTo,
    kind: "read",
    params: z.object({ route: z.enum(["/orders", "/refunds"]) }),
    async run({ route }, { signal }) {
      // Load first, as a router's loader does, so that the next call finds the records.
      if (route === "/orders") await queryClient.fetchQuery(ordersQuery(OrdersView.parse({})));
      else await queryClient.fetchQuery(ledgerQuery(LedgerView.parse({})));
      signal.throwIfAborted();
      navigate(route);
    },
    expect: { desc: copy.tools.opened, check: ({ args }) => location === args.route },
  });

  return (
    <nav aria-label={copy.sections}>
      {Object.entries(ROUTES).map(([route, name]) => (
        <Link key={route} href={route} aria-current={route === location ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
