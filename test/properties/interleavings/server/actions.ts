import * as z from "zod";

const params = z.object({ version: z.string() });

/**
 * The app's actions, which give a row a new version or remove it. A "job" is one row's share of a
 * call. Only `run` is given a `callId`, so the other callbacks find their job through its `data`.
 */
export function createActions(app) {
  const { referee, paced, server, truth } = app;
  const answers = new Map();

  /** The server decides later, and the page shows the change meanwhile. */
  function sendRequest(job) {
    const { decidePace, accepts, answerPace, rollsBack, run } = job.behaviour;
    const request = async () => {
      await paced(decidePace, () => accepts && job.works && server.write(job.row, job.wanted));
      return paced(answerPace, () => {
        referee.answered(job, accepts);
        if (accepts) return;
        if (rollsBack) app.show(job.row, job.previous, run.priority);
        throw new Error("Rejected by the server");
      });
    };
    const answer = request();
    answer.catch(() => {});
    answers.set(job, answer);
  }

  function run(declared, args, { callId }) {
    const job = referee.started(callId, args);
    const { pace, does, priority } = job.behaviour.run;
    return paced(pace, () => {
      job.previous = truth.versionOf(job.row);
      job.wanted = declared.removes ? undefined : `${job.row} ${args.version}`;
      job.works = does === "work";
      if (job.works || does === "pretend") app.show(job.row, job.wanted, priority);
      if (job.works && !declared.hasOutcome) server.write(job.row, job.wanted);
      referee.ended(job, does !== "throw");
      if (does === "throw") throw new Error("Out of stock");
      if (declared.hasOutcome) sendRequest(job);
      return { ticket: job.call.callId, row: job.row };
    });
  }

  function check(context) {
    // Before the run, reading `data` throws.
    const job = referee.jobOf(context.data, context.args);
    const seen = context.record(job.row)?.version;
    if (seen === job.wanted) referee.held(job);
    return seen === job.wanted;
  }

  function outcome({ args, data }) {
    const job = referee.jobOf(data, args);
    referee.insist(!job.wasAsked, job.name, "was asked for its outcome twice");
    job.wasAsked = true;
    return answers.get(job);
  }

  function undo({ args, data }) {
    const job = referee.jobOf(data, args);
    const attempt = referee.undoStarted(job);
    const { pace, does, priority } = attempt.behaviour.undo;
    return paced(pace, () => {
      if (does === "work" || does === "pretend") app.show(job.row, job.previous, priority);
      if (does === "work") server.write(job.row, job.previous);
      referee.ended(attempt, does !== "throw");
      if (does === "throw") throw new Error("Too late");
    });
  }

  function checkUndo({ args, data, record }) {
    const job = referee.jobOf(data, args);
    return record(job.row)?.version === job.previous;
  }

  return function actionOf({ declared }) {
    const { id, confirm, steps, many } = declared;
    const shared = { id, desc: id, confirm, params };
    if (steps) {
      const toStep = (record) => ({ action: "save", args: (args) => ({ ...args, record }) });
      return { ...shared, steps: steps.map(toStep) };
    }
    return {
      ...shared,
      forRecords: "task",
      many,
      run: (args, context) => run(declared, args, context),
      ...(declared.expects && { expect: { desc: "Saved", check } }),
      ...(declared.hasOutcome && { outcome }),
      ...(declared.undo && {
        undo: { run: undo, ...(declared.undo === "checked" && { check: checkUndo }) },
      }),
    };
  };
}
