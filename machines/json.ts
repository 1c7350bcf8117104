/**
 * A value that JSON can hold.
 *
 * @example
 * const value: Json = { tags: ["urgent"], due: null };
 */
export type Json = null | boolean | number | string | Json[] | JsonObject;

/**
 * An object that JSON can hold.
 *
 * @example
 * const fields: JsonObject = { status: "paid", amount: 250 };
 */
export interface JsonObject {
  [key: string]: Json;
}
