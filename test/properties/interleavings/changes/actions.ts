import * as z from "zod";
import { EXPOSED } from "./scenario.ts";

const values = { stage: z.string().optional(), note: z.string().optional() };
const params = z.object({ ticket: z.string(), ...values, to: z.object(values).optional() });

const only = (names, from) =>
  Object.fromEntries(names.filter((it) => from?.[it] !== undefined).map((it) => [it, from[it]]));

export const valuesIn = (args) => args.to ?? only(EXPOSED, args);

/** The app's actions. A "job" is one row's share of a call, and `ticket` names that call. */
export function createActions(app) {
  const { referee, paced, store, setup } = app;
  const answers = new Map();
  let newRows = 0;

  const newId = () => (app.newest = `n${++newRows}`);

  /** Like a server, it refuses to change a row that is gone. */
  function apply(job) {
    const { row, values, call } = job;
    const { does } = call.declared;
    if (does !== "create" && !store.items.has(row)) throw new Error("Not found");
    if (does === "delete") return store.write(job, row, undefined);
    store.write(
      job,
      row,
      does === "create"
        ? { note: `${row} first note`, secret: `${row} first secret`, ...values }
        : values,
    );
  }

  /** A page that has shown a refused change takes it back, unless it has been written over. */
  function rollBack({ row, write, values }) {
    const now = store.items.get(row);
    if (!write.from || !write.to) return store.write("rollback", row, write.from);
    const own = Object.keys(values).filter((name) => now?.[name] === values[name]);
    if (now) store.write("rollback", row, only(own, write.from));
  }

  function sendRequest(job, works) {
    const { decidePace, accepts, answerPace } = job.behaviour;
    const request = async () => {
      await paced(decidePace, () => setup.home !== "page" && accepts && works && apply(job));
      await paced(answerPace, () => {
        if (accepts) return referee.accepted(job);
        if (job.write) rollBack(job);
        throw new Error("Rejected by the server");
      });
    };
    const answer = request();
    answer.catch(() => {});
    answers.set(job, answer);
  }

  function run({ does, hasOutcome }, args) {
    const job = referee.started(args, does === "create" ? newId() : args.record);
    return paced(job.behaviour.run.pace, () => {
      if (job.behaviour.run.does === "throw") throw new Error("Out of stock");
      const works = job.behaviour.run.does === "work";
      if (works && (!hasOutcome || setup.home === "page")) apply(job);
      if (hasOutcome) sendRequest(job, works);
      else referee.accepted(job);
      return { id: job.row };
    });
  }

  function reverse(attempt, { revert, fields, item }) {
    const { row, call } = attempt;
    const { does, writesBack } = call.declared;
    if (does === "create") return store.write(attempt, row, undefined);
    if (does === "delete") {
      const id = setup.restoresId ? row : newId();
      if (store.items.has(id)) throw new Error("It exists");
      // Restoring from `fields` is the app's mistake, which the undo has to report.
      store.write(attempt, id, writesBack === "fields" ? fields : item);
      return { id };
    }
    if (!store.items.has(row)) throw new Error("Not found");
    const given = { revert, fields, item: only(Object.keys(revert), item) };
    store.write(attempt, row, given[writesBack]);
  }

  function undo(context) {
    const attempt = referee.undoStarted(context.args);
    const { pace, does } = attempt.behaviour.run;
    return paced(pace, () => {
      if (does === "throw") throw new Error("Too late");
      const result = does === "work" ? reverse(attempt, context) : undefined;
      referee.accepted(attempt);
      return result;
    });
  }

  const CHECKS = {
    update: ({ args, record }) =>
      Object.entries(valuesIn(args)).every(([name, to]) => record(args.record)?.[name] === to),
    create: ({ data, record }) => record(data.id, "deal") !== undefined,
    delete: ({ args, record }) => record(args.record) === undefined,
  };
  const DECLARATIONS = {
    update: { sets: valuesIn },
    create: { creates: "deal", sets: valuesIn },
    delete: { deletes: true },
  };

  return app.slots.map((declared) => {
    const { id, does, many, confirm, check, hasOutcome } = declared;
    return {
      id,
      desc: id,
      confirm,
      params,
      ...(does !== "create" && { forRecords: "deal", many }),
      ...(check === "declared" && DECLARATIONS[does]),
      ...(check === "expect" && { expect: { desc: "Done", check: CHECKS[does] } }),
      ...(hasOutcome && { outcome: ({ args }) => answers.get(referee.jobOf(args)) }),
      run: (args) => run(declared, args),
      undo: { run: undo },
    };
  });
}
