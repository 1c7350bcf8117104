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
  const { form, editProps } = useOrderForm();
  return (
    <Edit actions={<RefundButton />} {...editProps}>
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
