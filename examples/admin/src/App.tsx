import { type ComponentProps, type ReactNode, useCallback } from "react";
import { Admin, AppBar, Layout, Notification, Resource, TitlePortal } from "react-admin";
import { Agent } from "./agent/Agent.tsx";
import { CustomerCreate } from "./customers/CustomerCreate.tsx";
import { CustomerList } from "./customers/CustomerList.tsx";
import { CustomerShow } from "./customers/CustomerShow.tsx";
import { dataProvider } from "./dataProvider.ts";
import { i18nProvider } from "./i18nProvider.ts";
import { OrderEdit } from "./orders/OrderEdit.tsx";
import { OrderList } from "./orders/OrderList.tsx";
import { ServerSwitch } from "./ServerSwitch.tsx";

/** The page passes its one executor, and an evaluation passes a new one for each run. */
export function App({ executor }: Pick<ComponentProps<typeof Agent>, "executor">): ReactNode {
  const layout = useCallback(
    ({ children }: { children: ReactNode }) => (
      <Agent executor={executor}>
        <Layout appBar={TopBar} sx={withinWindow}>
          {children}
        </Layout>
      </Agent>
    ),
    [executor],
  );
  return (
    <Admin
      dataProvider={dataProvider}
      i18nProvider={i18nProvider}
      layout={layout}
      notification={Notice}
      disableTelemetry
    >
      <Resource name="orders" list={OrderList} edit={OrderEdit} />
      <Resource name="customers" list={CustomerList} show={CustomerShow} create={CustomerCreate} />
    </Admin>
  );
}

// By default a wide table widens the whole page, and a phone then shows only a part of the prompt.
const withinWindow = {
  minWidth: 0,
  "& .RaLayout-content, & .RaList-main": { minWidth: 0 },
  "& .RaDataTable-tableWrapper": { overflowX: "auto" },
};

// The bars are fixed to the window, so they have to make room for the open panels themselves.
const besidePanels = {
  top: "var(--surehand-inset-top, 0px)",
  left: "var(--surehand-inset-left, 0px)",
  right: "var(--surehand-inset-right, 0px)",
  width: "auto",
};

// An undo bar waits while the pointer is over it. Just below the app bar, it opens neither where
// Approve was nor over the server's switches.
const belowTopBar = {
  "&&": { ...besidePanels, width: "fit-content", mt: 8, mx: "auto", transform: "none" },
  // The default is pale blue on white in the dark theme.
  "&& .RaNotification-undo": { color: "inherit", fontWeight: 700 },
};

function Notice(): ReactNode {
  return <Notification anchorOrigin={{ vertical: "top", horizontal: "center" }} sx={belowTopBar} />;
}

function TopBar(): ReactNode {
  return (
    <AppBar sx={besidePanels}>
      <TitlePortal />
      <ServerSwitch />
    </AppBar>
  );
}
