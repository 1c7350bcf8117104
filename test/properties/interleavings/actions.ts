import * as z from "zod";
import { rowArgument } from "./scenario.ts";
import { changeType, deleteRecord, inTurn, setEntry, spareOf } from "./view.ts";

const params = z.object({ ticket: z.string(), amount: z.number().min(0) })["~standard"];
const jsonSchema = params.jsonSchema.input({ target: "draft-07" });

/** The app's actions. Their callbacks behave as the scenario says, and tell the referee. */
export function createActions(app) {
  const { referee, behaviourOf, paced } = app;
  const schemas = new WeakMap();
  /** State outside React: the tickets whose work is done. */
  const done = new Set();

  function work({ expects }, ticket) {
    done.add(ticket);
    const deletion = expects === "deleted" && deleteRecord(spareOf(ticket));
    return inTurn(setEntry("outcomes", ticket, "done"), deletion);
  }

  /** Does what the run is to do, and gives its change of the React state. */
  function perform(declared, ticket, { run: kind, disturbs, priority }) {
    if (kind === "stopItself") app.stop(ticket);
    if (kind === "workLater")
      app.held.push(() => app.page.update(work(declared, ticket), priority));
    const works = kind === "work";
    if (!works && !disturbs && kind !== "reject" && kind !== "changeType") return undefined;
    const place = disturbs?.place === "own" ? declared.slot : disturbs?.place;
    return inTurn(
      works ? work(declared, ticket) : setEntry("outcomes", ticket, kind),
      kind === "changeType" && changeType,
      disturbs && app.page.disturbance(place, disturbs.state),
    );
  }

  function run(render, { ticket, amount, record }, { signal, callId }) {
    referee.insist(callId === ticket, callId, `ran with the arguments of ${ticket}`);
    const behaviour = behaviourOf(ticket);
    const ended = referee.started(callId, { render, amount, record, signal });
    return paced(behaviour.runPace, () => {
      const change = perform(render.declared, ticket, behaviour);
      if (change) app.page.update(change, behaviour.priority);
      ended(behaviour.run === "throw" ? "threw" : "returned", Boolean(change));
      if (behaviour.run === "throw") throw new Error("Out of stock");
    });
  }

  function holds({ declared, view }, ticket, record) {
    if (declared.steps) return behaviourOf(ticket).run === "work";
    if (declared.expects === "stored") return done.has(ticket);
    if (declared.expects === "rendered") return view.outcomes[ticket] === "done";
    if (declared.expects === "notRejected") return view.outcomes[ticket] !== "reject";
    return record(spareOf(ticket), behaviourOf(ticket).recordType) === undefined;
  }

  function check(render, { args: { ticket }, record }) {
    const { checkPace, unmet } = behaviourOf(ticket);
    const saidTrue = referee.checked(ticket, render, checkPace === "sync");
    const isMet = holds(render, ticket, record);
    return paced(checkPace, () => {
      if (isMet) saidTrue();
      if (isMet) return true;
      if (unmet === "throw") throw new Error("Not loaded");
      return { truthy: 1, never: { fail: "Rejected" } }[unmet] ?? unmet;
    });
  }

  function validate(declared, args) {
    // Validation is the first that a declaration hears of a call.
    referee.callOf(args.ticket).declared = declared;
    const pace = declared.asyncSchema ? behaviourOf(args.ticket).schemaPace : "sync";
    return paced(pace, () => params.validate(args));
  }

  function schemaOf(declared) {
    if (!schemas.has(declared)) {
      const standard = {
        validate: (args) => validate(declared, args),
        jsonSchema: { input: () => jsonSchema },
      };
      schemas.set(declared, { "~standard": standard });
    }
    return schemas.get(declared);
  }

  function stepsOf({ steps }) {
    return steps.map((action, index) => ({
      action,
      args({ ticket, amount }) {
        referee.flowBegan(ticket, amount);
        return { ticket: `${ticket}/${index + 1}`, amount, ...rowArgument(action, "r1") };
      },
    }));
  }

  return function actionOf(render) {
    const { id, kind, record, forRecords, confirm, expects, slot, steps } = render.declared;
    return {
      id,
      desc: id,
      kind,
      record,
      forRecords,
      confirm,
      params: schemaOf(render.declared),
      available: () => !render.view.unavailable[slot],
      summary: () => `At ${render.view.price}`,
      ...(expects && { expect: { desc: expects, check: (context) => check(render, context) } }),
      ...(steps
        ? { steps: stepsOf(render.declared) }
        : { run: (args, context) => run(render, args, context) }),
    };
  };
}
