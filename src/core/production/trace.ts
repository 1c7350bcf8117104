// Gives each call a span, by OpenTelemetry's conventions for the tools of generative AI.
import { attempt } from "../attempt.js";
import type { Call } from "../call/call.js";
import type { LateResult, Span, TraceContext, Tracer } from "../executor.types.js";
import type { Runtime } from "../runtime.js";

// OpenTelemetry registers this key, so that all copies and versions of its API share it.
const SPAN_KEY = Symbol.for("OpenTelemetry Context Key SPAN");
// `SpanStatusCode.ERROR`
const ERROR = 2;

const spans = new WeakMap<Call, Span>();

/** Starts a call's span. The returned function ends it, or adds a span for a late result. */
export function startTrace(call: Call, runtime: Runtime): (late?: LateResult) => void {
  const { callId, actionId, caller, parent, undoes, entry } = call;
  // The executor's clock begins anywhere, and a span's times count from 1970.
  const offset = Date.now() - entry.since;
  const identity = { "gen_ai.tool.name": actionId, "gen_ai.tool.call.id": callId };

  function start(
    name: string,
    attributes: Record<string, string | boolean>,
    above: Call | undefined,
    at: number,
    onSpan: (span: Span) => void,
  ): void {
    const parentSpan = above && spans.get(above);
    // Without a context, the tracer takes the active one.
    const context = parentSpan && contextOf(new Map([[SPAN_KEY, parentSpan]]));
    const options = { attributes: { ...identity, ...attributes }, startTime: offset + at };
    attempt(
      () => (runtime.tracer as Tracer).startSpan(`${name} ${actionId}`, options, context),
      onSpan,
      runtime.report,
    );
  }

  const attributes = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.type": "function",
    "surehand.caller": caller,
    ...(undoes !== undefined && { "surehand.undoes": undoes }),
  };
  // Nothing inside a row has a span: there may be 500 rows, and their `callId`s hold the records' ids.
  if (!call.row && (!parent || spans.has(parent)))
    start("execute_tool", attributes, parent, entry.since, (span) => spans.set(call, span));

  return (late) => {
    const span = spans.get(call);
    if (!span) return;
    if (late) {
      const now = runtime.now();
      return start("late_result", { "surehand.late.ok": late.ok }, call, now, (own) =>
        end(own, offset + now, late.ok ? undefined : "OUTCOME_FAILED"),
      );
    }
    // Only now, so that a slow tracer uses up none of a stage's time.
    try {
      for (const { state, at } of entry.info.timeline) span.addEvent(state, {}, offset + at);
    } finally {
      end(span, offset + entry.since, entry.info.receipt?.error?.code);
    }
  };
}

function end(span: Span, time: number, code: string | undefined): void {
  if (code) {
    span.setAttribute("error.type", code);
    span.setStatus({ code: ERROR });
  }
  span.end(time);
}

/** A browser has no context that lasts from a flow to its steps, so the parent is named. */
function contextOf(values: Map<symbol, unknown>): TraceContext {
  const setValue = (key: symbol, value?: unknown): TraceContext =>
    contextOf(new Map(values).set(key, value));
  return { getValue: (key) => values.get(key), setValue, deleteValue: (key) => setValue(key) };
}
