import { type Args, simpleParams } from "../../core/host.js";
import type { ParamsSchema } from "../../core/index.js";
import type { ElementPrimitive } from "../control.js";
import type { Field } from "../drivers/field.js";
import { fieldFor } from "../drivers/fields.js";
import { stillShows } from "../drivers/refusal.js";
import { numberProblem, rangeOf, SLIDER } from "../drivers/slider.js";
import { maxLengthOf, textProblem } from "./fill.js";
import { KEY_HINT, parseKey } from "./keys.js";

/** The name of the one argument that a primitive takes. */
export const ARGUMENT: Partial<Record<ElementPrimitive, string>> = {
  fill: "text",
  select: "value",
  check: "checked",
  press: "key",
};

/** The params of an element tool that declares none. They follow the element as it is now. */
export function paramsOf(
  primitive: ElementPrimitive,
  element: HTMLElement | undefined,
  isSecret: () => boolean,
): ParamsSchema<Args> | undefined {
  if (primitive === "fill") return fillParams(element, isSecret);
  if (primitive === "check") return CHECK_PARAMS;
  if (primitive === "press") {
    return oneString("key", KEY_HINT, (key) =>
      parseKey(key) ? undefined : `no such key. ${KEY_HINT}`,
    );
  }
  return primitive === "select" ? selectParams(element && fieldFor(element, "select")) : undefined;
}

const CHECK_PARAMS = oneParam(
  "checked",
  { type: "boolean", description: "The state that the control should be in" },
  (given) => (typeof given === "boolean" ? undefined : "expected true or false"),
);

function fillParams(element: HTMLElement | undefined, isSecret: () => boolean): ParamsSchema<Args> {
  if (element?.matches(SLIDER)) {
    return oneString(
      "text",
      `The new value: ${rangeOf(element)}`,
      (text) => numberProblem(element, text) ?? textProblem(element, text),
    );
  }
  const maxLength = element && maxLengthOf(element);
  const description =
    element && fieldFor(element, "fill")?.kind === "date"
      ? "A date as YYYY-MM-DD"
      : `Replaces the field's text${maxLength === undefined ? "" : `. At most ${maxLength} characters`}`;
  return oneString("text", description, (text) => {
    const problem = element && textProblem(element, text);
    return problem && problem + stillShows(element, isSecret());
  });
}

function selectParams(field: Field | undefined): ParamsSchema<Args> {
  const options = field?.options?.() ?? [];
  const values = [...new Set(options.map((option) => option.value))];
  const isNative = field?.element.localName === "select";
  const named = options
    .filter(({ value, text }) => value !== text)
    .map(({ value, text }) => `${JSON.stringify(value)}: ${text}`)
    .join("; ");
  const description = named || (isNative ? "" : "The text of the option to choose");
  // Providers reject an empty enum.
  const one = { type: "string" as const, ...(values.length > 0 && { enum: values }) };
  if (field?.kind !== "multiSelect" && !field?.mayBeMultiple) {
    return simpleParams({ value: { ...one, ...(description && { description }) } }, ["value"]);
  }

  const several = "Where several can be selected, a string adds one and an array sets them all";
  const fits = (it: unknown): boolean =>
    typeof it === "string" && (values.length === 0 || values.includes(it));
  const expected = values.length > 0 ? `one of ${JSON.stringify(values)}` : "a string";
  return oneParam(
    "value",
    {
      anyOf: [one, { type: "array", items: one }],
      description: description ? `${description}. ${several}` : several,
    },
    (given) =>
      [given].flat().every(fits) ? undefined : `expected ${expected}, or an array of them`,
  );
}

function oneParam(
  name: string,
  property: object,
  problemOf: (given: unknown) => string | undefined,
): ParamsSchema<Args> {
  const schema = { type: "object", properties: { [name]: property }, required: [name] };
  return {
    "~standard": {
      jsonSchema: { input: () => schema },
      validate(input) {
        const given = (input as Args)[name];
        const message = problemOf(given);
        return message ? { issues: [{ path: [name], message }] } : { value: { [name]: given } };
      },
    },
  };
}

function oneString(
  name: string,
  description: string,
  problemOf?: (given: string) => string | undefined,
): ParamsSchema<Args> {
  return oneParam(name, { type: "string", description }, (given) =>
    typeof given === "string" ? problemOf?.(given) : "expected a string",
  );
}
