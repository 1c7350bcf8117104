import { type RefCallback, useMemo } from "react";
import type { AnyAction, Args, RecordType, SetValues } from "../core/host.js";
import type { Action, ParamsSchema, RecordRef } from "../core/index.js";
import type { ElementPrimitive } from "../dom/control.js";
import { ElementBinding, type ElementOptions } from "../dom/ElementBinding.js";
import { useCommitEffect } from "../ui/useCommitEffect.js";
import { useHost } from "./context.js";
import { useDeclaration } from "./useDeclaration.js";

/** The arguments of a tool that declares no `params`. With no `action`, any of them may come. */
type PrimitiveArgs<Primitive> = [Primitive] extends ["fill"]
  ? { text: string }
  : [Primitive] extends ["select"]
    ? { value: string }
    : [Primitive] extends ["check"]
      ? { checked: boolean }
      : [Primitive] extends ["press"]
        ? { key: string }
        : { text?: string; value?: string };

/**
 * A function tool's fields, with `run` optional: without it, the element gets a person's events.
 *
 * @example
 * const save: ElementTool = { id: "save", desc: "Save the draft." };
 */
export type ElementTool<
  Primitive extends ElementPrimitive = ElementPrimitive,
  Params extends ParamsSchema = ParamsSchema<Args>,
  Data = unknown,
  Row extends RecordRef | undefined = RecordRef | undefined,
  Creates extends RecordType | undefined = RecordType | undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
> = ElementOptions<Primitive> &
  Omit<Action<Params, Data, Row, undefined, false, Creates, Sets, Given>, "run" | "forRecords"> &
  Partial<Pick<Action<Params, Data, Row, undefined, false, Creates, Sets, Given>, "run">> & {
    /** An instruction for the person, who then uses the outlined control. It needs `expect`. */
    handoff?: string;
  };

/**
 * Declares a real control as an action, and returns a stable ref for it. The action is available
 * only while a person could use the control.
 *
 * @example
 * const toggle = useElementTool({ id: "toggle_task", record: task.id, desc: "Complete a task." });
 * return <input ref={toggle} type="checkbox" checked={task.done} onChange={onToggle} />;
 */
export function useElementTool<
  Primitive extends ElementPrimitive = ElementPrimitive,
  Params extends ParamsSchema = ParamsSchema<PrimitiveArgs<Primitive>>,
  Data = unknown,
  Row extends RecordRef | undefined = undefined,
  Creates extends RecordType | undefined = undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
>(tool: ElementTool<Primitive, Params, Data, Row, Creates, Sets, Given>): RefCallback<HTMLElement>;
/** Naming the element's type turns inference off, so `args` is then untyped. */
export function useElementTool<
  Host extends HTMLElement,
  Row extends RecordRef | undefined = RecordRef | undefined,
  Creates extends RecordType | undefined = RecordType | undefined,
  Sets extends SetValues = never,
  Given extends SetValues = never,
>(
  tool: ElementTool<ElementPrimitive, ParamsSchema<Args>, unknown, Row, Creates, Sets, Given>,
): RefCallback<Host>;
export function useElementTool(tool: object): RefCallback<HTMLElement> {
  const host = useHost();
  const declared = tool as AnyAction & ElementOptions;
  // oxlint-disable-next-line react/exhaustive-deps -- later options are handed over at each commit
  const binding = useMemo(() => new ElementBinding(host, declared), [host]);

  useCommitEffect(() => binding.update(declared));
  useDeclaration(declared, binding);
  return binding.ref;
}
