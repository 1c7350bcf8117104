import { askAccess } from "./access/access.js";
import { listActions, listTools } from "./actions/listing.js";
import { createOwner } from "./actions/owner.js";
import { createRegistration } from "./actions/registration.js";
import type { Host } from "./host.js";
import { attach, type Runtime } from "./runtime.js";

export function createHost(runtime: Runtime): Host {
  const { registry, history, prompts, report, reportOnce, notify, now } = runtime;
  return {
    declare: (declared, element) => createRegistration(runtime, createOwner(declared, element)),
    addRecords: (source) => attach(runtime, runtime.records, source),
    addState: (source) => attach(runtime, runtime.state, source),
    setScopes: (scopes) => void (runtime.scopes = scopes),
    attachUi: (ui) => attach(runtime, runtime.uis, ui),
    announcePolicy: runtime.policies.announce,
    addProvider: runtime.policies.addProvider,
    sweepProviders: runtime.policies.sweep,
    addPrompt: prompts.addHandler,
    abandonPrompt: prompts.abandonIfUnheld,
    notify,
    notifyCrash: runtime.crashes.emit,
    onChange: runtime.changes.on,
    onCall: history.updates.on,
    actions: () => listActions(runtime),
    tools: (actions, stable, access) => listTools(runtime, stable, actions, access),
    askAccess: (caller) => askAccess(runtime, caller),
    ownersOf: (id) => registry.actions.get(id)?.values() ?? [],
    scopes: () => runtime.scopes?.list() ?? [],
    page: runtime,
    clock: runtime.clock,
    inspection: runtime.inspection,
    entryOf: history.entryOf,
    openRequest: () => prompts.open()?.request,
    promptChange: () => prompts.open()?.change(),
    report,
    reportOnce,
    now,
  };
}
