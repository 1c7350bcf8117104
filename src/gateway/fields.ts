import { malformed } from "./refusal.js";

/** An object from the browser, none of whose fields has been checked. */
export type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function objectAt(path: string, value: unknown): Fields {
  if (!isObject(value)) throw malformed(`${path} must be an object`);
  return value;
}

export function arrayAt(path: string, value: unknown): unknown[] {
  if (!Array.isArray(value)) throw malformed(`${path} must be an array`);
  return value;
}

export function stringAt(path: string, value: unknown): string {
  if (typeof value !== "string") throw malformed(`${path} must be a string`);
  return value;
}
