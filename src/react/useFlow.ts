import type { AnyAction, NoParams, RecordType, SetValues } from "../core/host.js";
import type { Flow, ParamsSchema, RecordRef } from "../core/index.js";
import { useDeclaration } from "./useDeclaration.js";

/**
 * Declares a job of several steps. Each step is a call of its own, with its own policy and
 * confirmation, and waits for its action to mount.
 *
 * @example
 * useFlow({
 *   id: "rename_list",
 *   desc: "Rename the list.",
 *   params: z.object({ name: z.string() }),
 *   steps: [
 *     { action: "open_settings" },
 *     { action: "fill_name", args: ({ name }) => ({ text: name }) },
 *     { action: "save_settings" },
 *   ],
 * });
 */
export function useFlow<
  Params extends ParamsSchema = NoParams,
  Row extends RecordRef | undefined = undefined,
  Rows extends true | RecordType | undefined = undefined,
  Data = undefined,
  Creates extends RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
>(flow: Flow<Params, Row, Rows, Data, Creates, Sets, Given>): void {
  useDeclaration(flow as unknown as AnyAction);
}
