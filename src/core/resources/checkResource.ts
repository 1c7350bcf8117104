import { OPS } from "../query/query.js";
import { referencesProblem } from "../records/source.js";
import { unknownKeyProblem } from "../spelling.js";
import type { Resource } from "./resource.js";

const KEYS = ["type", "id", "label", "fields", "references", "get", "find", "supports"];

/** Why a resource with these options cannot be used. */
export function refusalOfResource(resource: Resource): string | undefined {
  const { type } = resource;
  const problem =
    unknownKeyProblem(resource, KEYS) ?? missingOption(resource) ?? referencesProblem(resource);
  return problem && `The resource${type ? ` "${type}"` : ""} was refused: ${problem}`;
}

export function checkResource(resource: Resource): Resource {
  const refusal = refusalOfResource(resource);
  if (refusal) throw new Error(refusal);
  return resource;
}

function missingOption(resource: Resource): string | undefined {
  if (typeof resource.type !== "string" || !resource.type) {
    return 'it needs a `type`, such as "order".';
  }
  const { supports = [] } = resource;
  if (!Array.isArray(supports) || !supports.every((op) => OPS.includes(op as never)))
    return `\`supports\` must be a list of operators, which are ${OPS.join(", ")}.`;
  const given = (["id", "label", "find"] as const).filter((name) => resource[name] !== undefined);
  const wrong = (["get", "fields", ...given] as const).find(
    (name) => typeof resource[name] !== "function",
  );
  return wrong && `\`${wrong}\` must be a function.`;
}
