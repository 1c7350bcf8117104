import type { ReactNode } from "react";
import {
  Edit,
  NumberInput,
  required,
  SaveButton,
  SelectInput,
  SimpleForm,
  TextInput,
  Toolbar,
} from "react-admin";
import { useOrderForm } from "../agent/useOrderForm.ts";
import { statusChoices } from "./choices.ts";
import { RefundButton } from "./RefundButton.tsx";

const toolbar = (
  <Toolbar>
    <SaveButton />
  </Toolbar>
);

export function OrderEdit(): ReactNode {
  const form = useOrderForm();
  // Only in this mode does the form stay open for the server's answer, and show its errors by field.
  return (
    <Edit actions={<RefundButton />} mutationMode="pessimistic">
      <div ref={form}>
        <SimpleForm toolbar={toolbar}>
          <TextInput source="customer" readOnly />
          <SelectInput source="status" choices={statusChoices} validate={required()} />
          <NumberInput source="total" validate={required()} />
          <TextInput source="note" multiline />
        </SimpleForm>
      </div>
    </Edit>
  );
}
