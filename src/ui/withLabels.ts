import { isObject } from "../core/host.js";

/** Any part of a set of labels, and of each group in it. */
export type SomeLabels<Labels> = {
  [Name in keyof Labels]?: Labels[Name] extends Record<
    string,
    string | ((...args: never[]) => string)
  >
    ? Partial<Labels[Name]>
    : Labels[Name];
};

/** A label that is missing, or `undefined`, keeps its default. So does one inside a group. */
export function withLabels<Labels extends object>(
  defaults: Labels,
  given: NoInfer<SomeLabels<Labels>> = {},
): Labels {
  const labels = { ...defaults } as Record<string, unknown>;
  for (const [name, label] of Object.entries(given)) {
    const group = labels[name];
    labels[name] =
      isObject(group) && isObject(label) ? withLabels<object>(group, label) : (label ?? group);
  }
  return labels as Labels;
}
