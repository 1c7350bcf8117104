import { useElementTool, useScope } from "surehand/react";
import { succeeded } from "../support/receipts.ts";

/** An element that is declared as the action `id`, and described by that id. */
export function Tool({ as: Tag = "button", id, tool = {}, ...props }) {
  const ref = useElementTool({ id, desc: id, kind: "read", ...tool });
  return <Tag ref={ref} id={id} {...props} />;
}

export function Scope({ as: Tag = "section", name, ...props }) {
  const ref = useScope({ id: name, label: `The ${name}` });
  return <Tag ref={ref} {...props} />;
}

export const byId = (id) => document.getElementById(id);

export const listed = (executor, id) => executor.describe().actions.find((it) => it.id === id);

export const succeededAtLowFidelity = (id, rest = {}) =>
  succeeded(id, {
    warnings: ["Fidelity is low: the interaction may not have reached the intended control."],
    ...rest,
  });
