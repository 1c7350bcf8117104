import type { RecordInfo } from "../actions/listing.types.js";
import { messageOf } from "../json/text.js";
import type { Copier } from "../records/copier.js";
import { copyFields } from "../records/fields.js";
import { INEXACT, isInexact } from "../records/keys.js";
import { labelOf } from "../records/slice.js";
import { idReader } from "../records/source.js";
import type { Resource } from "./resource.js";

export interface Fetched {
  /** As `get` gave it. */
  item: unknown;
  /** A copy, made when the answer arrived. It is not masked. */
  row: RecordInfo;
}

/** Runs `work`, and says in any error which function of which resource failed. */
export async function asking<Value>(
  resource: Resource,
  name: "get" | "find",
  work: () => Promise<Value>,
): Promise<Value> {
  try {
    return await work();
  } catch (cause) {
    const message = `\`${name}\` of the resource "${resource.type}" failed: ${messageOf(cause)}`;
    throw new Error(message, { cause });
  }
}

/** An item that cannot be identified is an error, or its record would pass for a deleted one. */
export function idOfItem(resource: Resource, item: unknown): string {
  const id = idReader(resource)(item);
  if (typeof id !== "string" && typeof id !== "number" && typeof id !== "bigint") {
    throw new Error("an item has no id. Pass an `id` function that gives a string");
  }
  if (isInexact(id)) throw new Error(`the id ${id} ${INEXACT}`);
  return String(id);
}

export function rowOfItem(resource: Resource, id: string, item: unknown, copy: Copier): RecordInfo {
  const { type, label } = resource;
  try {
    const fields = copyFields(resource.fields(item), (value, name) => copy(value, name).json);
    return { type, id, ...labelOf(label, item), fields };
  } catch (cause) {
    throw new Error(`\`fields\` failed for "${id}" (${messageOf(cause)})`, { cause });
  }
}
