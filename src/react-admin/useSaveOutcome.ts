import { useQueryClient } from "@tanstack/react-query";
import { savesOf } from "./PendingSaves.js";

/**
 * The `outcome` of an action that saves behind react-admin's undo bar, as `<Edit>` does by default.
 * It resolves when the server has accepted the save, and rejects if the server refuses it or the
 * person presses Undo. An `<AdminAgent>` must be mounted.
 *
 * @example
 * const form = useFormTool({
 *   id: "edit_order",
 *   desc: "Edit the order.",
 *   record: { type: "orders", id: useGetRecordId() },
 *   sets: ({ record, ...values }) => values,
 *   outcome: useSaveOutcome(),
 * });
 */
export function useSaveOutcome(): (context: { args: object }) => Promise<void> {
  const saves = savesOf(useQueryClient());
  return async ({ args }) => {
    // react-admin cancels the requests that are under way before it shows a save.
    await new Promise((resolve) => setTimeout(resolve));
    await saves.answerToLatest((args as { record?: string }).record);
  };
}
