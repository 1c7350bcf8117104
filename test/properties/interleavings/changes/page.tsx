import { useInsertionEffect, useState } from "react";
import { AgentProvider, useAgentTool, useRecords } from "surehand/react";
import { createRoot, flushSync } from "../browser.ts";

const container = document.createElement("div");

export const DEALS = { type: "deal", fields: ({ stage, note }) => ({ stage, note }) };

function Tool({ action }) {
  useAgentTool(action);
  return null;
}

function Page({ page, actions, sight }) {
  const [{ rows, at }, setShown] = useState(page.shown);
  useInsertionEffect(() => page.onShow(setShown), [page]);
  useInsertionEffect(() => void sight.committed(at), [sight, at]);
  useRecords(rows, DEALS);
  return actions.map((action) => <Tool key={action.id} action={action} />);
}

/** Declares the actions and shows the store's rows, if the page has any. */
export function createPage({ executor, store, setup, sight }, actions) {
  const rowsNow = () => (setup.home === "server" ? [] : [...store.items.values()]);
  let setShown;
  const page = {
    shown: { rows: rowsNow(), at: 0 },
    onShow: (set) => void (setShown = set),
    refresh(at) {
      page.shown = { rows: rowsNow(), at };
      if (!setShown) return;
      sight.dispatched(at);
      setShown(page.shown);
    },
    close: () => root && root.unmount(),
  };
  const root = setup.hasReact && createRoot(container);
  if (root) {
    flushSync(() =>
      root.render(
        <AgentProvider executor={executor}>
          <Page page={page} actions={actions} sight={sight} />
        </AgentProvider>,
      ),
    );
  } else {
    executor.exposeRecords(() => page.shown.rows, DEALS);
    for (const action of actions) executor.register(action);
  }
  return page;
}
