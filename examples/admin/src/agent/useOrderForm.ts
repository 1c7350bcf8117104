import { useRef } from "react";
import { type EditProps, useGetOne, useGetRecordId } from "react-admin";
import { useFormTool, useRecords } from "surehand/react";
import { copy } from "../copy.ts";
import { outcomeOf, reportOutcomes } from "./outcomes.ts";

/** Put `form` on an element around the form, and `editProps` on its `<Edit>`. */
export function useOrderForm(): { form: (element: object | null) => void; editProps: EditProps } {
  // The form appears with its order and is reset by a refetch, so `open_page` must wait for both.
  const { data: order, isFetching } = useGetOne("orders", { id: useGetRecordId() });
  const shown = isFetching ? undefined : order ? [order] : [];
  useRecords(shown, { type: "orders", view: "form", fields: ({ status }) => ({ status }) });

  const saved = useRef<Promise<void>>(undefined);
  const form = useFormTool({
    id: "edit_order",
    desc: copy.tools.edit,
    outcome: () => saved.current ?? Promise.reject(new Error("The form saved nothing")),
  });
  function transform(data: object): object {
    saved.current = outcomeOf(data);
    return data;
  }
  return { form, editProps: { transform, mutationOptions: reportOutcomes } };
}
