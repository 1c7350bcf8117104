import type { Json } from "../../../machines/json.js";

// No exponent, so that a code such as "12e4" stays text.
const DECIMAL = /^[+-]?(?:\d{1,80}(?:\.\d{1,80})?|\.\d{1,80})$/;

/** A number, or the number that a text spells. Servers often send decimals as text. */
export function numberIn(value: Json | undefined): number | undefined {
  if (typeof value === "number") return value;
  // The hyphen of a date is quicker to see than a pattern is to run.
  const isDecimal = typeof value === "string" && value[4] !== "-" && DECIMAL.test(value);
  return isDecimal ? Number(value) : undefined;
}
