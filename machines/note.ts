import { assign, type ParameterizedObject } from "xstate";
import type { CallContext, CallEvent } from "./call.types.js";

type Facts<Event = CallEvent, Given = undefined> = (
  args: { context: CallContext; event: Event },
  params: Given,
) => Partial<CallContext>;

type Params = ParameterizedObject["params"] | undefined;

type Assign<Given extends Params> = ReturnType<
  typeof assign<CallContext, CallEvent, Given, CallEvent, never>
>;

/** An `assign` for events of the given types, which are the only ones that the chart gives it. */
export function note<Type extends CallEvent["type"], Given extends Params = undefined>(
  facts: Facts<CallEvent & { type: Type }, Given>,
): Assign<Given> {
  return assign(facts as never);
}
