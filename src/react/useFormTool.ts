import { useMemo } from "react";
import type { AnyAction, Args, RecordType, SetValues } from "../core/host.js";
import type { Action, ParamsSchema, RecordRef } from "../core/index.js";
import { FormBinding } from "../dom/forms/FormBinding.js";
import type { FormOptions } from "../dom/forms/formDeclaration.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";
import { useDeclaration } from "./useDeclaration.js";

/**
 * An action's fields without `params` and `run`, which come from the form.
 *
 * @example
 * const edit: FormTool = { id: "edit_order", desc: "Edit the order.", omit: ["notes"] };
 */
export type FormTool<
  Row extends RecordRef | undefined = RecordRef | undefined,
  Creates extends RecordType | undefined = RecordType | undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
> = FormOptions &
  Omit<
    Action<
      ParamsSchema<Args>,
      { shows: Record<string, string | null> } | undefined,
      Row,
      undefined,
      false,
      Creates,
      Sets,
      Given
    >,
    "params" | "run" | "forRecords"
  >;

/**
 * Declares a whole form as one action, and returns a stable ref for it. A call sets the fields that
 * it is given and submits. If the form is rejected, `error.fields` has each field's error.
 *
 * @example
 * const form = useFormTool({ id: "edit_order", desc: "Edit the order." });
 * return <form ref={form} onSubmit={save}>…</form>;
 */
export function useFormTool<
  Row extends RecordRef | undefined = undefined,
  Creates extends RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
>(tool: FormTool<Row, Creates, Sets, Given>): (form: object | null) => void {
  const host = useHost();
  const declared = tool as unknown as AnyAction & FormOptions;
  // oxlint-disable-next-line react/exhaustive-deps -- later options are handed over at each commit
  const binding = useMemo(() => new FormBinding(host, declared), [host]);

  useCommitEffect(() => binding.update(declared));
  useDeclaration(declared, binding);
  return binding.ref;
}
