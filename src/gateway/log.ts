import type { CallWarning, StreamTextTransform, ToolSet } from "ai";
import { rejectsKey, Stall, statusOf } from "./diagnosis.js";
import { isObject } from "./fields.js";
import { type Exposed, redact } from "./redact.js";

const REMEMBERED_LINES = 1000;

/**
 * The SDK's messages that go on to quote a chunk whole, and what is logged instead. They are known
 * by their words, because an adapter may copy one into an error of another class.
 */
const QUOTES_DATA: [RegExp, string][] = [
  [/JSON parsing failed/, "The provider sent a chunk that is cut off or is not JSON."],
  [/Type validation failed/, "The provider sent a chunk that its adapter does not understand."],
  [/is not valid JSON|in JSON at position/, "Some text is not valid JSON."],
];

export function log(line: string): void {
  console.error(`Surehand gateway: ${line}`);
}

/** For a problem that every request meets again: each line is logged once. */
export function createOnceLog(): (line: string) => void {
  const logged = new Set<string>();
  return (line) => {
    if (logged.has(line)) return;
    if (logged.size >= REMEMBERED_LINES) logged.clear();
    logged.add(line);
    log(line);
  };
}

/**
 * Logs a provider's error and its causes as one line. The object itself stays out of the log, because it
 * holds the URL, the whole conversation and the provider's response.
 */
export function logFault(error: unknown, request: Exposed): void {
  const status = statusOf(error);
  // Providers quote the key that they reject.
  const detail = rejectsKey(error)
    ? "The provider rejected the API key."
    : describe(error, request);
  log(`${status >= 400 ? `HTTP ${status}: ` : ""}${detail}`);
}

/** For an error in the gateway or in the app's own callbacks, whose status is not the provider's. */
export function logOwnFault(error: unknown, request: Exposed = {}): void {
  log(describe(error, request));
}

/** The SDK logs an adapter's warnings itself, and some quote a whole part of the conversation. */
export function redactWarnings(request: Exposed): StreamTextTransform<ToolSet> {
  const redacted = (warning: CallWarning): CallWarning => {
    if ("message" in warning) return { ...warning, message: redact(warning.message, request) };
    return warning.details ? { ...warning, details: redact(warning.details, request) } : warning;
  };
  return () =>
    new TransformStream({
      transform(part, controller) {
        const isStart = part.type === "start-step";
        controller.enqueue(isStart ? { ...part, warnings: part.warnings.map(redacted) } : part);
      },
    });
}

function describe(error: unknown, request: Exposed): string {
  const causes = new Set<unknown>();
  const lines: string[] = [];
  for (let at = error; at && !causes.has(at); at = isObject(at) ? at.cause : undefined) {
    causes.add(at);
    const message = messageOf(at);
    const summary = QUOTES_DATA.find(([words]) => words.test(message))?.[1];
    lines.push(summary ?? (at instanceof Stall ? message : redact(message, request)));
    if (summary) break;
  }
  return lines.join(" <- ");
}

function messageOf(error: unknown): string {
  if (!isObject(error)) return String(error);
  // An error event in a stream arrives as the provider's own object, at times inside another.
  const { message, code, type } = isObject(error.error) ? error.error : error;
  const texts = [message, code, type].filter((text) => typeof text === "string");
  return texts.find(Boolean) ?? "An error with no message.";
}
