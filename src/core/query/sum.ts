import type { Json } from "../../../machines/json.js";
import type { Dataset } from "./query.js";
import { isFormatted, numberIn, refusalOf } from "./values.js";

// Money fits in whole millionths, which add up exactly as numbers. Anything else takes a BigInt.
const PLACES = 6;
const SCALE = 10 ** PLACES;
const MAX_UNITS = 1e15;

export interface Sum {
  /** Text if it is too large for a number to hold exactly. */
  total: number | string;
  /** How many values, also in lists, were neither numbers nor empty. */
  skipped: number;
}

/** Adds the cells as the decimals that they are written as, so that 0.1 + 0.2 is 0.3. */
export function sumOf(records: Dataset, field: string, positions: readonly number[]): Sum {
  const cellAt = records.column(field);
  const digitsByPlaces = new Map<number, bigint>();
  let units = 0;
  let skipped = 0;

  function add(digits: bigint, places: number): void {
    digitsByPlaces.set(places, (digitsByPlaces.get(places) ?? 0n) + digits);
  }

  function addCell(cell: Json): void {
    if (Array.isArray(cell)) return cell.forEach(addCell);
    const number = numberIn(cell);
    if (number === undefined) {
      if (isFormatted(cell)) throw refusalOf("sum", field, cell, "is not a plain number");
      if (cell !== null && cell !== "") skipped++;
      return;
    }
    const scaled = Math.round(number * SCALE);
    const isShort = typeof cell === "number" || (cell as string).length <= 15;
    if (isShort && scaled / SCALE === number && Math.abs(scaled) < MAX_UNITS) units += scaled;
    else add(...decimalOf(`${cell as number | string}`));
    if (Math.abs(units) > MAX_UNITS) {
      add(BigInt(units), PLACES);
      units = 0;
    }
  }

  for (const position of positions) addCell(cellAt(position));
  if (digitsByPlaces.size === 0) return { total: units / SCALE, skipped };
  add(BigInt(units), PLACES);
  return { total: totalOf(digitsByPlaces), skipped };
}

function decimalOf(text: string): [digits: bigint, places: number] {
  const [mantissa = "", exponent = "0"] = text.split("e");
  const [whole = "", fraction = ""] = mantissa.split(".");
  return [BigInt(whole + fraction), fraction.length - Number(exponent)];
}

function totalOf(digitsByPlaces: ReadonlyMap<number, bigint>): number | string {
  const places = Math.max(...digitsByPlaces.keys());
  let total = 0n;
  for (const [own, digits] of digitsByPlaces) total += digits * 10n ** BigInt(places - own);
  const number = Number(`${total}e-${places}`);
  if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
  const text = String(total);
  return `${text.slice(0, -places)}.${text.slice(-places)}`.replace(/\.?0*$/, "");
}
