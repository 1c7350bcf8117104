import type { ReactNode } from "react";
import { DataTable, List, SearchInput } from "react-admin";

const filters = [<SearchInput key="q" source="q" alwaysOn />];

export function CustomerList(): ReactNode {
  return (
    <List filters={filters} perPage={25}>
      <DataTable bulkActionButtons={false} sx={{ whiteSpace: "nowrap" }}>
        <DataTable.Col source="id" />
        <DataTable.Col source="name" />
        <DataTable.Col source="email" />
        <DataTable.Col source="city" />
      </DataTable>
    </List>
  );
}
