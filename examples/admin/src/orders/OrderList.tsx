import type { ReactNode } from "react";
import {
  AutocompleteInput,
  DataTable,
  List,
  ReferenceInput,
  SearchInput,
  SelectInput,
} from "react-admin";
import type { Order } from "../../contract.ts";
import { copy } from "../copy.ts";
import { statusChoices } from "./choices.ts";

const filters = [
  <SearchInput key="q" source="q" alwaysOn />,
  <SelectInput key="status" source="status" choices={statusChoices} alwaysOn />,
  <ReferenceInput key="customer" source="customer_id" reference="customers" alwaysOn>
    <AutocompleteInput sx={{ minWidth: 200 }} />
  </ReferenceInput>,
];

export function OrderList(): ReactNode {
  return (
    <List filters={filters} perPage={25}>
      <DataTable bulkActionButtons={false} sx={{ whiteSpace: "nowrap" }}>
        <DataTable.Col source="id" />
        <DataTable.Col source="date" />
        <DataTable.Col source="customer" />
        <DataTable.Col<Order> source="status" render={({ status }) => copy.statuses[status]} />
        <DataTable.NumberCol source="total" options={{ style: "currency", currency: "USD" }} />
        <DataTable.Col source="note" />
      </DataTable>
    </List>
  );
}
