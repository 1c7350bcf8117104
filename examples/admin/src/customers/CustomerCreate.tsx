import type { ReactNode } from "react";
import { Create, required, SimpleForm, TextInput } from "react-admin";

export function CustomerCreate(): ReactNode {
  return (
    <Create>
      <SimpleForm>
        <TextInput source="name" validate={required()} />
        <TextInput source="email" validate={required()} />
        <TextInput source="city" validate={required()} />
      </SimpleForm>
    </Create>
  );
}
