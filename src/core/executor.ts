import { askAccess } from "./access/access.js";
import { UNDO_CALL } from "./actions/checkDeclaration.js";
import type { AnyAction } from "./actions/declaration.js";
import { describePage, listTools, watchTools } from "./actions/listing.js";
import { createOwner } from "./actions/owner.js";
import { readPageAction } from "./actions/readPageAction.js";
import { startCall } from "./call/start.js";
import { createHost } from "./createHost.js";
import type { Executor, ExecutorOptions } from "./executor.types.js";
import { HOST } from "./host.js";
import { stopWatchingCalls } from "./outcome/takeBack.js";
import { createRecordSource } from "./records/source.js";
import { checkResource } from "./resources/checkResource.js";
import type { Resource } from "./resources/resource.js";
import { attach, createRuntime } from "./runtime.js";
import { checkOptions, refuseExtraOptions } from "./spelling.js";

/**
 * Creates the executor that every call goes through. Own it outside React, as you would a query
 * client.
 *
 * @example
 * const executor = createExecutor();
 * executor.register({ id: "ping", desc: "Answer with pong.", kind: "read", run: () => "pong" });
 * const receipt = await executor.call("ping");
 */
export function createExecutor(options: ExecutorOptions = {}): Executor {
  const runtime = createRuntime(options);
  runtime.registry.addBuiltIn(createOwner(readPageAction(runtime)));

  const executor: Executor = {
    register(action: object, ...extra: never[]) {
      refuseExtraOptions("register", extra);
      return runtime.registry.add(createOwner(action as AnyAction));
    },
    exposeRecords: (items, recordOptions) =>
      Object.assign(attach(runtime, runtime.records, createRecordSource(items, recordOptions)), {
        type: recordOptions.type,
      }),
    exposeResource: (resource) =>
      Object.assign(
        attach(runtime, runtime.exposedResources, checkResource(resource as Resource)),
        { type: resource.type },
      ),
    exposeState(key, read, ...extra: never[]) {
      refuseExtraOptions("exposeState", extra);
      return attach(runtime, runtime.state, { key, read });
    },
    call: (id, args, callOptions) => startCall(runtime, id, args, callOptions ?? {}),
    undo: (callId, callOptions) =>
      startCall(runtime, UNDO_CALL, { callId }, callOptions ?? {}, true),
    describe: () => describePage(runtime),
    tools(toolOptions) {
      checkOptions(toolOptions, ["stable", "caller"]);
      const { stable, caller } = toolOptions ?? {};
      const inquiry = caller
        ? askAccess(runtime, caller, { signal: AbortSignal.abort() })
        : undefined;
      return listTools(runtime, stable, undefined, inquiry?.access());
    },
    onConfirm: (handler) => runtime.prompts.addHandler(handler),
    calls: runtime.history.list,
    subscribe(listener) {
      const stopTools = watchTools(runtime, () => listener({ type: "tools" }));
      const stopCalls = runtime.history.updates.on((call) => listener({ type: "call", call }));
      return () => {
        stopTools();
        stopCalls();
      };
    },
    notify: runtime.notify,
    dispose() {
      runtime.status.isDisposed = true;
      stopWatchingCalls(runtime);
      for (const { actor } of runtime.history.list()) {
        if (actor.getSnapshot().status === "active") actor.send({ type: "cancel" });
      }
    },
  };
  return Object.assign(executor, { [HOST]: createHost(runtime) });
}
