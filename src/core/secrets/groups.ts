// A card number, an IBAN or a code is the same secret however its characters are grouped.
import { MIN_UNIQUE } from "./find.js";

const SEPARATORS = /[\s\p{Pd}_,'’()./]/gu;

export function squeeze(text: string): string {
  return text.replace(SEPARATORS, "").toLowerCase();
}

/** The value without separators, if it is of a kind that is written in groups. */
export function coreOf(value: string): string | undefined {
  const core = squeeze(value);
  return /^(?=.*\d)[a-z\d]{4,64}$/.test(core) && isGrouping(core, value) ? core : undefined;
}

/** Each way in which `text` writes the core. */
export function groupingsIn(core: string, text: string): string[] {
  const pattern = new RegExp(core.split("").join(`${SEPARATORS.source}{0,3}`), "giu");
  return [...new Set(text.match(pattern))].filter((match) => isGrouping(core, match));
}

/** Among few digits, a point or a slash makes an amount or a date. */
function isGrouping(core: string, text: string): boolean {
  return core.length >= MIN_UNIQUE || !/[./]/.test(text);
}
