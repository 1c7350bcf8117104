import type { AnyAction, Args } from "../actions/declaration.js";
import { clip } from "../json/text.js";
import { type Converted, toJson } from "../json/toJson.js";

export const MASK = "[masked]";

const MAX_QUOTE = 1_000;

/** The sensitive values that an executor has met. They outlast their call, as the page keeps them. */
export interface Vault {
  /** Notes the action's `sensitive` params. `carrier` is the call that brought them. */
  learn: (args: Args | undefined, action: AnyAction, carrier: object) => void;
  /** Says that a call has ended, or has its late result. */
  retire: (carrier: object, mayStillWrite?: boolean) => void;
  /** Notes where the calls that may still write have put their short secrets. A read does this first. */
  trace: () => void;
  /** While `work` runs, the call's secrets are masked as strictly as when it was live. */
  asOwn: <Result>(carrier: object, work: () => Result) => Result;
  /** `key` is the name that the value stands under. A `cell` is a value that a query compares. */
  mask: (leaf: string | number, key?: string, kind?: "cell") => string | number;
  maskError: (error: Error) => Error;
}

/** Masks and bounds whatever leaves the executor. */
export interface Secrets {
  /** There is none until an action with `sensitive` params is called. */
  vault?: Vault | undefined;
  quote: (text: string, limit?: number, key?: string) => string;
  toJson: (value: unknown, limit: number) => Converted;
}

export function createSecrets(): Secrets {
  const secrets: Secrets = {
    quote: (text, limit = MAX_QUOTE, key) =>
      clip(String(secrets.vault?.mask(text, key) ?? text), limit),
    toJson: (value, limit) => toJson(value, limit, secrets.vault?.mask),
  };
  return secrets;
}
