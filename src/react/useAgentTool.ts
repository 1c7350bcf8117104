import type { AnyAction, AnyHandoff, NoParams, RecordType, SetValues } from "../core/host.js";
import type { Action, ParamsSchema, RecordRef } from "../core/index.js";
import { useDeclaration } from "./useDeclaration.js";

/**
 * Declares something that only the person can do. The call shows them the instruction, and succeeds
 * when `expect`, `sets` or `deletes` holds.
 *
 * @example
 * useAgentTool({
 *   id: "sign_in",
 *   desc: "Have the person sign in.",
 *   handoff: "Sign in to your bank",
 *   expect: { desc: "The person is signed in", check: () => user !== null },
 * });
 */
export function useAgentTool<
  Params extends ParamsSchema = NoParams,
  Row extends RecordRef | undefined = undefined,
  Rows extends true | RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
>(handoff: AnyHandoff<Params, Row, Rows, Sets, Given>): void;
/**
 * Declares an operation that has no control of its own. Every callback is read from the latest
 * committed render, so there is no ref and no dependency list to keep.
 *
 * @example
 * useAgentTool({
 *   id: "move_deal",
 *   desc: "Move a deal to another stage.",
 *   forRecords: deals,
 *   params: z.object({ stage: z.enum(["open", "won"]) }),
 *   sets: ({ stage }) => ({ stage }),
 *   run: ({ record, stage }) => api.update(record, { stage }),
 *   undo: { run: ({ args, revert }) => api.update(args.record, revert) },
 * });
 *
 * @example
 * useAgentTool({
 *   id: "complete_open_tasks",
 *   desc: "Mark every open task as completed.",
 *   run: () => ({ completed: completeOpenTasks() }),
 *   expect: { desc: "No task remains open", check: () => tasks.every((task) => task.done) },
 * });
 */
export function useAgentTool<
  Params extends ParamsSchema = NoParams,
  Data = unknown,
  Row extends RecordRef | undefined = undefined,
  Rows extends true | RecordType | undefined = undefined,
  Many extends boolean = false,
  Creates extends RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
>(action: Action<Params, Data, Row, Rows, Many, Creates, Sets, Given>): void;
export function useAgentTool(action: object): void {
  useDeclaration(action as AnyAction);
}
