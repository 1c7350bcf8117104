import { isDeepStrictEqual as same } from "node:util";
import { lateFaults, wasTakenBack } from "./late.ts";
import { permissionFaults } from "./permission.ts";
import { receiptFaults } from "./receipt.ts";
import { undoRunFaults } from "./undo.ts";

const isPreparing = (actor) => actor?.getSnapshot().matches("run.preparing");

/** Is told what the app, the server and the callers saw, and notes each broken promise. */
export function createReferee(world) {
  const { tick, now, truth } = world;
  const faults = [];
  const calls = new Map();
  const prompts = new Map();
  const actors = new Set();

  function insist(holds, name, fault) {
    if (!holds) faults.push(`${name} ${fault}`);
  }

  function blame(name, found) {
    for (const fault of found) insist(false, name, fault);
  }

  /** Starts one row's share of a call. */
  function addJob(call, row) {
    const name = `${call.callId} on ${row}`;
    const job = { name, call, row, behaviour: call.behaviourFor(row), startedAt: tick() };
    insist(!call.jobs.has(row), name, "ran twice");
    blame(name, permissionFaults(job, world));
    call.jobs.set(row, job);
    return job;
  }

  return {
    faults,
    calls,
    insist,

    sent(given) {
      const { rows, behaviours } = given;
      const call = {
        ...given,
        callId: `t${calls.size + 1}`,
        controller: new AbortController(),
        sentAt: tick(),
        behaviourFor: (row) => behaviours[Math.max(rows.indexOf(row), 0) % behaviours.length],
        verdicts: new Map(),
        prompts: [],
        jobs: new Map(),
      };
      calls.set(call.callId, call);
      return call;
    },

    /** The steps of a flow, and the rows of a `many` call, are judged through their call. */
    entered({ callId, actor, timeline, receipt, late, flowCallId }) {
      actors.add(actor);
      if (flowCallId) calls.get(flowCallId).step = actor;
      // An approved call is looked up again, and must then read its rows afresh.
      if (timeline.at(-1).state === "lookup") calls.get(flowCallId ?? callId).lookedUpAt = tick();
      const call = calls.get(callId);
      if (!call || (call.actor ??= actor) !== actor) return;
      call.state = timeline.at(-1).state;
      if (call.state === "lookup") call.beganAt ??= tick();
      if (receipt && !call.receipt) {
        Object.assign(call, { receipt, endedAt: tick() });
        blame(callId, receiptFaults(call, world));
      }
      if (!late) return;
      // The offer to undo may follow the result, once the row has been fetched.
      const isOffer = !call.late?.undo && same(late, { ...call.late, undo: callId });
      const mayChange = call.declared.many || isOffer || wasTakenBack(call, world);
      insist(!call.late || mayChange, callId, "was given a late result twice");
      call.late = late;
      blame(callId, lateFaults(call, world));
    },

    /** Without an id, every call is stopped. One that is preparing has been let go already. */
    stopped(callId) {
      for (const call of calls.values()) {
        if (call.receipt || (callId && call.callId !== callId)) continue;
        if (!call.isStopped) call.wasLetGo = [call.actor, call.step].some(isPreparing);
        call.isStopped = true;
      }
    },

    prompted(request) {
      const call = calls.get(request.caller);
      const prompt = { request, shownAt: tick() };
      prompts.set(request, prompt);
      call.prompts.push(prompt);
      insist(call.declared.steps || call.prompts.length === 1, call.callId, "asked twice");
    },

    approved(request) {
      const prompt = prompts.get(request);
      if (!prompt.isDeclined && !request.signal.aborted) prompt.approvedAt ??= tick();
    },

    declined(request) {
      prompts.get(request).isDeclined = true;
    },

    started(callId, { record, version }) {
      const call = calls.get(callId.split("/")[0]);
      insist(!call.original, callId, "is an undo, yet ran the action");
      insist(version === call.args?.version, callId, "ran with the arguments of another call");
      for (const other of calls.values()) {
        const twin = other.args === call.args && other.jobs.get(record);
        const isPending = twin?.wasAsked && !twin.answer && !other.receipt;
        insist(!isPending, callId, `ran while the same change was pending in ${other.callId}`);
      }
      return addJob(call, record);
    },

    /** An undo's run is not told its own call, but only one call is in `run` at a time. */
    undoStarted(undone) {
      const call = [...calls.values()].find(({ original, state }) => original && state === "run");
      if (call?.original !== undone.call) {
        insist(false, undone.name, "was undone, though no call to undo it was running");
        return { behaviour: undone.behaviour };
      }
      const attempt = addJob(call, undone.row);
      blame(attempt.name, undoRunFaults(attempt, undone, world));
      (undone.undoAttempts ??= []).push(attempt);
      return attempt;
    },

    ended(job, hasReturned) {
      Object.assign(job, { hasReturned, endedAt: tick(), endTime: now() });
    },

    /** A `get` failed or may have taken too long, so a late check may not have seen the server. */
    hindered() {
      for (const call of calls.values()) call.hinderedAt = tick();
    },

    answered(job, isAccepted) {
      job.answer = { isAccepted, at: tick() };
    },

    jobOf({ ticket, row }, args) {
      const job = calls.get(ticket).jobs.get(row);
      insist(args.record === row, job.name, `has its data beside the arguments of ${args.record}`);
      return job;
    },

    /** A true check counts if the row has been like that since the run, or since the server answered. */
    held(job) {
      const isAwaited = world.setup.hasResource && job.call.worker.hasOutcome;
      const since = isAwaited ? job.answer?.at : job.endedAt;
      if (since && truth.versionsOf(job.row, since).includes(job.wanted)) job.wasSeenToHold = true;
    },

    finish() {
      for (const actor of actors) {
        insist(actor.getSnapshot().status === "done", actor.id, "has an actor that is not done");
      }
    },
  };
}
