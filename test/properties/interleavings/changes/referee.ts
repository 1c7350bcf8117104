import { valuesIn } from "./actions.ts";
import { lossFaults } from "./loss.ts";
import { resultFaults } from "./result.ts";

/** Is told what the app and the callers saw, and notes each broken promise. */
export function createReferee(world) {
  const { tick, sight } = world;
  const faults = [];
  const calls = new Map();

  function insist(holds, name, fault) {
    if (!holds) faults.push(`${name} ${fault}`);
  }

  function blame(name, found) {
    for (const fault of found) insist(false, name, fault);
  }

  /** `since` is when the call began to be responsible for a fresh look at its row. */
  function addJob(call, row, since, rest) {
    const job = {
      name: `${call.callId} on ${row}`,
      call,
      row,
      behaviour: call.behaviours[call.jobs.size % call.behaviours.length],
      seenAt: sight.ofRow(row, Math.max(since, call.approvedAt ?? 0)),
      startedAt: tick(),
      ...rest,
    };
    insist(!call.jobs.has(row), job.name, "ran twice");
    call.jobs.set(row, job);
    return job;
  }

  function jobOf({ ticket, record }) {
    const { jobs } = calls.get(ticket);
    return jobs.get(record ?? [...jobs.keys()][0]);
  }

  return {
    faults,
    calls,
    insist,
    jobOf,

    sent(given) {
      const callId = `t${calls.size + 1}`;
      const controller = new AbortController();
      // `notes` names the situations that the call was in.
      const call = {
        ...given,
        callId,
        controller,
        sentAt: tick(),
        jobs: new Map(),
        notes: new Set(),
      };
      calls.set(callId, call);
      return call;
    },

    entered({ callId, timeline, receipt, late }) {
      const call = calls.get(callId);
      if (!call) return;
      call.state = timeline.at(-1).state;
      if (call.state === "lookup") call.beganAt ??= tick();
      if (call.state === "diff" ? !call.receipt : late) call.comparedAt ??= sight.onPage() + 1;
      if (receipt && !call.receipt) {
        Object.assign(call, { receipt, endedAt: tick() });
        blame(callId, resultFaults(call, receipt, world));
      }
      if (!late) return;
      if (late.ok !== call.late?.ok) blame(callId, resultFaults(call, late, world));
      Object.assign(call, { late, lateAt: tick() });
    },

    approved({ caller, signal, changes = [], record, records = [] }) {
      if (signal.aborted) return;
      const shown = structuredClone({ changes, records: record ? [record] : records });
      Object.assign(calls.get(caller), { shown, approvedAt: tick() });
    },

    started(args, row) {
      const call = calls.get(args.ticket);
      return addJob(call, row, call.sentAt, { values: valuesIn(args), attempts: [] });
    },

    /** An undo's run is not told its own call, but only one call is in `run` at a time. */
    undoStarted(args) {
      const undone = jobOf(args);
      const call = [...calls.values()].find(
        (it) => it.original === undone.call && it.state === "run",
      );
      const attempt = addJob(call, undone.row, call.beganAt, { undone });
      undone.attempts.push(attempt);
      return attempt;
    },

    wrote(write) {
      const job = write.by;
      if (!job.call) return;
      Object.assign(job, { write, wroteAt: write.at });
      if (job.undone) blame(job.name, lossFaults(job, world));
    },

    /** The run has returned, and the server has accepted the change if it was asked. */
    accepted(job) {
      job.acceptedAt = tick();
    },
  };
}
