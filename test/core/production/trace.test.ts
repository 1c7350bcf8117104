import { AsyncLocalStorage } from "node:async_hooks";
import { type Context, context, ROOT_CONTEXT, SpanStatusCode, trace } from "@opentelemetry/api";
import {
  BasicTracerProvider,
  InMemorySpanExporter,
  SimpleSpanProcessor,
} from "@opentelemetry/sdk-trace-base";
import { createExecutor } from "surehand";
import { expect, onTestFinished, test } from "vitest";
import { crm } from "../../support/crm.ts";
import { settle, throwing } from "../../support/executor.ts";

const WIN = { record: "1", stage: "won" };

function traced() {
  const exporter = new InMemorySpanExporter();
  const provider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const tracer = provider.getTracer("test");
  return { tracer, spans: () => exporter.getFinishedSpans(), ...crm("on the page", { tracer }) };
}

const milliseconds = ([seconds, nanoseconds]) => seconds * 1e3 + nanoseconds / 1e6;

test("a call is a span with its stages as events", async () => {
  const { executor, update, spans, states } = traced();
  update();
  await executor.call("update", WIN, { caller: "assistant", callId: "c" });
  const [span] = spans();
  expect(spans().map(({ name }) => name)).toEqual(["execute_tool update"]);
  expect(span.attributes).toEqual({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "update",
    "gen_ai.tool.call.id": "c",
    "gen_ai.tool.type": "function",
    "surehand.caller": "assistant",
  });
  expect(span.status).toEqual({ code: SpanStatusCode.UNSET });
  expect(span.events.map(({ name }) => name)).toEqual(states());
});

test("a failure has its code and its times, and no argument, label or message", async () => {
  const { executor, update, spans, ended } = traced();
  update({ run() {} });
  await ended(executor.call("update", WIN));
  const [{ attributes, events, status, duration, startTime }] = spans();
  expect(attributes["error.type"]).toBe("EXPECTATION_FAILED");
  expect(status).toEqual({ code: SpanStatusCode.ERROR });
  expect(milliseconds(duration)).toBeCloseTo(2_000, 1);
  expect(milliseconds(events.at(-1).time) - milliseconds(startTime)).toBeCloseTo(2_000, 1);
  expect(JSON.stringify([attributes, events])).not.toMatch(/won|Deal/);
});

test("a call that waits in the queue has the context of its own caller", async () => {
  const storage = new AsyncLocalStorage<Context>();
  context.setGlobalContextManager({
    active: () => storage.getStore() ?? ROOT_CONTEXT,
    with: (active, work) => storage.run(active, work),
    disable() {},
  } as never);
  onTestFinished(() => context.disable());
  const { executor, update, spans, tracer } = traced();
  update();
  const turns = [tracer.startSpan("first"), tracer.startSpan("second")];
  await Promise.all(
    turns.map((turn) =>
      context.with(trace.setSpan(ROOT_CONTEXT, turn), () => executor.call("update", WIN)),
    ),
  );
  expect(spans().map((it) => it.parentSpanContext)).toEqual(turns.map((it) => it.spanContext()));
});

test("a step is a child of its flow, and rows have no spans", async () => {
  const { executor, update, spans, ended } = traced();
  update({ many: true });
  const args = { records: ["1", "2"], stage: "won" };
  executor.register({ id: "win", desc: "Win.", steps: [{ action: "update", args }] });
  await ended(executor.call("win"));
  const [step, flow] = spans();
  expect(spans().map(({ name }) => name)).toEqual(["execute_tool update", "execute_tool win"]);
  expect(step.parentSpanContext).toEqual(flow.spanContext());
});

test("a late result is a child of its call", async () => {
  const { executor, update, spans, api, advance } = traced();
  update();
  await executor.call("update", WIN);
  api.update("1", { stage: "open" });
  executor.notify();
  await advance(2_000);
  expect(spans().slice(1)).toMatchObject([
    {
      name: "late_result update",
      parentSpanContext: spans()[0].spanContext(),
      attributes: { "surehand.late.ok": false, "error.type": "OUTCOME_FAILED" },
    },
  ]);
});

test.each([
  ["throws", throwing("Down")],
  ["rejects", () => Promise.reject(new Error("Down"))],
  ["has spans that throw", () => ({ addEvent: throwing("Down"), end() {} })],
])("a tracer that %s changes neither the call nor its audit", async (_, startSpan) => {
  const entries = [];
  const { executor, update, errors } = crm("on the page", {
    tracer: { startSpan },
    onAudit: (entry) => entries.push(entry),
  });
  update();
  expect((await executor.call("update", WIN)).ok).toBe(true);
  await settle();
  expect([errors, entries.length]).toEqual([["Down"], 1]);
});

test("a span is ended although it refuses an event", async () => {
  const { executor, update, spans, tracer } = traced();
  const startSpan = tracer.startSpan.bind(tracer);
  tracer.startSpan = (...args) => Object.assign(startSpan(...args), { addEvent: throwing("Down") });
  update();
  await executor.call("update", WIN);
  expect(spans()).toHaveLength(1);
});

test("a provider in the place of a tracer is refused", () => {
  expect(() => createExecutor({ tracer: new BasicTracerProvider() })).toThrow("`tracer` must be");
});
