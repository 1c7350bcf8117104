import { useGetRecordId } from "react-admin";
import { useFormTool } from "surehand/react";
import { copy } from "../copy.ts";

/** Put the returned ref on an element around the form. */
export function useOrderForm(): (form: object | null) => void {
  const record = { type: "orders", id: useGetRecordId() };
  // `sets` has the saved values checked on the server, and puts the old and new ones in the receipt.
  const sets = ({ record: _id, ...values }: Record<string, unknown>): typeof values => values;
  return useFormTool({ id: "edit_order", desc: copy.tools.edit, record, sets });
}
