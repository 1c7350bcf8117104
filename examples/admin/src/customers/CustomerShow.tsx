import type { ReactNode } from "react";
import { DeleteButton, Show, SimpleShowLayout, TextField, TopToolbar } from "react-admin";

const actions = (
  <TopToolbar>
    <DeleteButton />
  </TopToolbar>
);

export function CustomerShow(): ReactNode {
  return (
    <Show actions={actions}>
      <SimpleShowLayout>
        <TextField source="name" />
        <TextField source="email" />
        <TextField source="city" />
      </SimpleShowLayout>
    </Show>
  );
}
