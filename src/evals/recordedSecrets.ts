// A recording is committed, so it holds no secret. A replay takes each from the case's own `ask`.
import { isObject, MASK } from "../core/host.js";
import type { EvalCase } from "./types.js";

/** Gives a JSON copy in which the secrets are masked. */
export type Mask = <Value>(value: Value) => Value;

const PLACEHOLDER = /^\[masked (text|number) (\d+)\]$/;

/** What `text` has in the place of each mask of `masked`. It is `undefined` if they differ elsewhere. */
export function secretsIn(text: EvalCase["ask"], masked: EvalCase["ask"]): string[] | undefined {
  const whole = (messages: EvalCase["ask"]): string => [messages].flat().join("\0");
  const parts = whole(masked)
    .split(MASK)
    .map((part) => part.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  return new RegExp(`^${parts.join("([^\0]+?)")}$`).exec(whole(text))?.slice(1);
}

/** A secret that is not in `ask`, such as a password that the model chose, keeps only its shape. */
export function hideSecrets(args: unknown, ask: EvalCase["ask"], mask: Mask): unknown {
  const secrets = secretsIn(ask, mask(ask)) ?? [];
  function hide(value: unknown, masked: unknown): unknown {
    if (Array.isArray(value) && Array.isArray(masked)) {
      return value.map((item, index) => hide(item, masked[index]));
    }
    if (isObject(value) && isObject(masked)) {
      const parts = Object.entries(masked).map(([key, part]) => [key, hide(value[key], part)]);
      return Object.fromEntries(parts);
    }
    if (masked !== MASK || value === MASK || value === undefined) return masked;
    const text = String(value as string | number);
    const isNumber = typeof value === "number";
    const index = secrets.indexOf(text);
    if (index >= 0) return `[masked ${isNumber ? "number" : "text"} ${index}]`;
    const shape = text
      .replace(/\d/g, "1")
      .replace(/\p{Lu}/gu, "X")
      .replace(/[\p{Ll}\p{Lo}]/gu, "x");
    return isNumber ? Number(shape) : shape;
  }
  return hide(args, mask(args));
}

export function restoreSecrets<Value>(recorded: Value, secrets: string[]): Value {
  return JSON.parse(JSON.stringify(recorded), (_, value: unknown) => {
    const [, kind, index] = (typeof value === "string" && PLACEHOLDER.exec(value)) || [];
    if (!kind) return value;
    return kind === "number" ? Number(secrets[Number(index)]) : secrets[Number(index)];
  }) as Value;
}
