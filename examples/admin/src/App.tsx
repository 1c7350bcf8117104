import type { ReactNode } from "react";
import { Admin, AppBar, Layout, Resource, TitlePortal } from "react-admin";
import { Agent } from "./agent/Agent.tsx";
import { CustomerList } from "./CustomerList.tsx";
import { OrderEdit } from "./orders/OrderEdit.tsx";
import { OrderList } from "./orders/OrderList.tsx";
import { dataProvider } from "./server/dataProvider.ts";
import { ServerSwitch } from "./server/ServerSwitch.tsx";

export function App(): ReactNode {
  return (
    <Admin dataProvider={dataProvider} layout={AppLayout} disableTelemetry>
      <Resource name="orders" list={OrderList} edit={OrderEdit} />
      <Resource name="customers" list={CustomerList} />
    </Admin>
  );
}

function AppLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <Agent>
      <Layout appBar={TopBar}>{children}</Layout>
    </Agent>
  );
}

// The bar is fixed to the window, so it has to make room for the open panels itself.
const besidePanels = {
  left: "var(--surehand-inset-left, 0px)",
  right: "var(--surehand-inset-right, 0px)",
  width: "auto",
};

function TopBar(): ReactNode {
  return (
    <AppBar sx={besidePanels}>
      <TitlePortal />
      <ServerSwitch />
    </AppBar>
  );
}
