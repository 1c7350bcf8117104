import { isDeepStrictEqual as same } from "node:util";
import { DENIED, INVALID, TIMEOUTS } from "./scenario.ts";

const rootOf = (callId) => callId.split("/")[0];
const didRun = (receipt) => receipt.ok || receipt.ran;

/**
 * Hears what the app's callbacks, the person and the callers saw, and notes each broken promise.
 * It collects rather than throws, because the executor would catch a throw inside a callback.
 */
export function createReferee(now) {
  const faults = [];
  const calls = new Map();
  const runs = [];
  const remembered = new Set();
  const receiptCounts = new Map();

  function insist(holds, callId, fault) {
    if (!holds) faults.push(`${callId} ${fault}`);
  }

  function callOf(callId) {
    if (!calls.has(callId)) calls.set(callId, { callId, approved: [], runs: [] });
    return calls.get(callId);
  }

  function checkLeave(call, { declared, amount, facts }) {
    const { callId, policy, prompt } = call;
    const isAllowed = policy?.amount === amount && ["allow", "confirm"].includes(policy.verdict);
    insist(isAllowed && amount !== DENIED, callId, "ran without the policy's leave");
    insist(amount !== INVALID, callId, "ran with invalid arguments");
    insist(!call.stopped, callId, "ran after a stop");
    insist(!call.receipt, callId, "ran after its receipt");
    const mustAsk =
      policy?.verdict === "confirm" ||
      declared.confirm === "always" ||
      (declared.confirm === "once" && !remembered.has(`${declared.id} ${policy?.caller}`));
    if (!mustAsk && !prompt) return;
    insist(call.approved.includes(amount), callId, "ran without approval of its arguments");
    insist(same(prompt?.facts, facts), callId, "ran on an approval of something else");
  }

  function checkReceipt(call, receipt) {
    const { callId, runs: own } = call;
    const steps = [...calls.values()].filter((it) => it.flowCallId === callId);
    if (receipt.steps) {
      const told = steps.map(({ actionId, receipt: its }) => ({
        action: actionId,
        ok: its?.ok,
        ran: its && didRun(its),
      }));
      insist(same(receipt.steps, told), callId, "misreports its steps");
      insist(didRun(receipt), callId, "has steps, yet says that it did not run");
    } else {
      insist(didRun(receipt) === own.length + steps.length > 0, callId, "misreports `ran`");
    }
    insist(didRun(receipt) === "changed" in receipt, callId, "has `changed` and `ran` at odds");
    if (!receipt.ok) return;
    const isDone = receipt.steps
      ? steps.length === call.declared.steps.length && steps.every((it) => it.receipt?.ok)
      : own[0]?.outcome === "returned";
    insist(isDone, callId, "succeeded, though its work had not");
    insist(!call.declared.expects || call.seenToHold, callId, "succeeded without its expectation");
    insist("expect" in receipt === call.declared.expects, callId, "misreports `expect`");
    insist(!call.stopped && !call.stoppedLate, callId, "succeeded after a stop");
  }

  return {
    faults,
    insist,
    callOf,

    /** A call's first actor speaks for it. A later one with that id is a conflict. */
    entered({ callId, actor, actionId, flowCallId, timeline, receipt }) {
      const call = callOf(callId);
      receiptCounts.set(actor, (receiptCounts.get(actor) ?? 0) + (receipt ? 1 : 0));
      if ((call.actor ??= actor) !== actor) return;
      // A step that begins after a stop inherits it.
      call.stopped ||= timeline.length === 1 && flowCallId && callOf(rootOf(callId)).halted;
      Object.assign(call, { actionId, flowCallId, state: timeline.at(-1).state, receipt });
      if (receipt) checkReceipt(call, receipt);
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

    /** Gives the run, whose `outcome` the app sets as it ends. */
    started(callId, run) {
      const call = callOf(callId);
      insist(call.runs.length === 0, callId, "ran twice");
      insist(run.isMounted && run.isAvailable, callId, "ran while unmounted or unavailable");
      checkLeave(call, run);
      for (let id = call.flowCallId; id; id = callOf(id).flowCallId) {
        const flow = callOf(id);
        checkLeave(flow, { ...flow.begun, declared: flow.declared });
      }
      for (const other of runs.filter(({ outcome }) => !outcome)) {
        insist(other.signal.aborted, callId, "ran beside another live run");
        insist(other.target !== run.target, callId, "ran beside an unsettled run of its own row");
      }
      for (const earlier of calls.values()) {
        if (earlier.callId === rootOf(callId)) break;
        insist(earlier.receipt, callId, `ran ahead of ${earlier.callId}`);
      }
      call.runs.push(run);
      runs.push(run);
      return run;
    },

    finish() {
      for (const [actor, count] of receiptCounts) {
        insist(count === 1, actor.id, `got ${count} receipts`);
        insist(actor.getSnapshot().status === "done", actor.id, "has an actor that is not done");
      }
    },
  };
}
