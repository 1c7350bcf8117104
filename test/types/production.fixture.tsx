import { trace } from "@opentelemetry/api";
import { BasicTracerProvider } from "@opentelemetry/sdk-trace-base";
import { type AuditEntry, createExecutor } from "surehand";

const log: AuditEntry[] = [];
createExecutor({ onAudit: (entry) => log.push(entry), tracer: trace.getTracer("app") });
createExecutor({ tracer: new BasicTracerProvider().getTracer("app") });

// @ts-expect-error A provider is no tracer.
createExecutor({ tracer: new BasicTracerProvider() });
