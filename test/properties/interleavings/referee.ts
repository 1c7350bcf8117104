import { flawOfCheck } from "./evidence.ts";
import { permissionFaults } from "./permission.ts";
import { lateFaults, receiptFaults } from "./receipt.ts";
import { TIMEOUTS } from "./scenario.ts";

const rootOf = (callId) => callId.split("/")[0];

/**
 * Is told what the app's callbacks, the person and the callers saw, and notes each broken promise.
 * It collects rather than throws, because the executor would catch a throw inside a callback.
 */
export function createReferee(now, screen) {
  const faults = [];
  const calls = new Map();
  const runs = [];
  const remembered = new Set();
  const receiptCounts = new Map();

  function insist(holds, callId, fault) {
    if (!holds) faults.push(`${callId} ${fault}`);
  }

  function blame({ callId }, found) {
    for (const fault of found) insist(false, callId, fault);
  }

  function callOf(callId) {
    if (!calls.has(callId)) calls.set(callId, { callId, approved: [], runs: [] });
    return calls.get(callId);
  }

  function checkOrder(callId, run) {
    for (const other of runs.filter(({ outcome }) => !outcome)) {
      insist(other.signal.aborted, callId, "ran beside another live run");
      const isLocked = other.target === run.target && other.declared.kind !== "read";
      insist(!isLocked, callId, "ran beside an unsettled write of its own row");
    }
    for (const earlier of calls.values()) {
      if (earlier.callId === rootOf(callId)) break;
      insist(earlier.receipt, callId, `ran ahead of ${earlier.callId}`);
    }
  }

  // From `diff` on, the outcome has been observed, and a crash comes after it.
  screen.onCrash = () => {
    for (const call of calls.values()) {
      const hasBegun = call.runs.length > 0 || call.begun;
      if (hasBegun && !call.receipt && call.state !== "diff") call.sawCrash = true;
    }
  };

  const stepsOf = (callId) => [...calls.values()].filter((it) => it.flowCallId === callId);

  return {
    faults,
    calls,
    runs,
    insist,
    callOf,

    /** A call's first actor speaks for it. A later one with that id is a conflict. */
    entered({ callId, actor, actionId, flowCallId, timeline, receipt, late }) {
      const call = callOf(callId);
      if (late) return blame(call, lateFaults(call, late, stepsOf(callId)));
      receiptCounts.set(actor, (receiptCounts.get(actor) ?? 0) + (receipt ? 1 : 0));
      if ((call.actor ??= actor) !== actor) return;
      // A step that begins after a stop inherits it.
      call.stopped ||= timeline.length === 1 && flowCallId && callOf(rootOf(callId)).halted;
      Object.assign(call, { actionId, flowCallId, state: timeline.at(-1).state, receipt });
      if (!receipt) return;
      call.endedOffScreen = call.declared && !screen.renderOf(call.declared.slot);
      call.endedWithoutProvider = !screen.hasProvider;
      blame(call, receiptFaults(call, stepsOf(callId), screen, now()));
    },

    /** Without an id, every call is stopped. One that is in `run` may have been let go already. */
    stopped(rootId) {
      for (const call of calls.values()) {
        if (call.receipt || (rootId && rootOf(call.callId) !== rootId)) continue;
        call.halted = true;
        if (call.state === "run") call.stoppedLate = true;
        else call.stopped = true;
      }
    },

    prompted(callId, facts) {
      callOf(callId).prompt ??= { facts, at: now() };
    },

    approved({ callId, action, caller }, amount, remember) {
      const call = callOf(callId);
      if (call.declined || call.receipt || now() >= call.prompt.at + TIMEOUTS.confirm) return;
      call.approved.push(amount);
      if (remember) remembered.add(`${action.id} ${caller}`);
    },

    flowBegan(callId, amount) {
      callOf(callId).begun ??= { amount, facts: screen.factsFor() };
    },

    /** Gives the function that the app calls as the run ends. */
    started(callId, { render, amount, record, signal }) {
      const call = callOf(callId);
      const { declared } = render;
      const target = `${declared.id} ${record}`;
      const run = {
        callId,
        declared,
        amount,
        record,
        signal,
        target,
        facts: screen.factsFor(record),
      };
      insist(call.runs.length === 0, callId, "ran twice");
      insist(screen.renderOf(declared.slot) === render, callId, "ran from a render not on screen");
      insist(!screen.view.unavailable[declared.slot], callId, "ran while unavailable");
      blame(call, permissionFaults(call, run, remembered));
      for (let id = call.flowCallId; id; id = callOf(id).flowCallId) {
        const flow = callOf(id);
        blame(flow, permissionFaults(flow, { ...flow.begun, declared: flow.declared }, remembered));
      }
      checkOrder(callId, run);
      call.runs.push(run);
      runs.push(run);
      return (outcome, hasUpdated) => {
        const calm = { wasCalm: screen.isCalm(), upsets: screen.upsets };
        Object.assign(run, { outcome, hasUpdated, endedAt: now(), ...calm });
      };
    },

    /** A check is judged as it reads its state. Gives the function to call if it returns true. */
    checked(callId, render, answersAtOnce) {
      const call = callOf(callId);
      const flaw = flawOfCheck(call, render, screen, now());
      call.wasUnmounted = screen.unmounted.has(render.component);
      call.wasCheckedWithoutProvider ||= !screen.hasProvider;
      call.checksAtOnce = answersAtOnce;
      return () => Object.assign(call, flaw ? { flaw } : { seenToHold: true });
    },

    finish() {
      for (const [actor, count] of receiptCounts) {
        insist(count === 1, actor.id, `got ${count} receipts`);
        insist(actor.getSnapshot().status === "done", actor.id, "has an actor that is not done");
      }
    },
  };
}
