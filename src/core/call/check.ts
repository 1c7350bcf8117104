// Asks an action's `check`: before the run, after it, and when an answer comes late.
import type { Baseline } from "../../../machines/call.types.js";
import { type Expectation, typeNameOf } from "../actions/declaration.js";
import { isOffScreen } from "../actions/owner.js";
import type { Registry } from "../actions/registry.js";
import { attempt, soon } from "../attempt.js";
import { declaredExpectation, watchingReads } from "../changes/declared.js";
import { isObject } from "../json/compare.js";
import { messageOf } from "../json/text.js";
import { someChange } from "../outcome/reverted.js";
import { OutOfSight, readRecord } from "../resources/readRecord.js";
import type { Runtime } from "../runtime.js";
import type { ValidCall } from "./call.js";
import { standInOf } from "./standIn.js";

export interface Answer {
  event:
    | { type: "expect.met"; expect: string }
    | { type: "expect.unmet" | "expect.broken"; detail?: string };
  /** The context's `wasRead`, including this answer, of which the chart may not have heard yet. */
  wasRead: boolean;
  needsData?: boolean;
  /** The check says nothing either way, because what it reads has left the screen. */
  isBlind?: boolean;
}

/** The second argument of a check. It is not public: only `open_page` has something to say. */
export type Warn = (warning: string) => void;

const OFF_SCREEN =
  "the component that declares it has unmounted, crashed, suspended or been hidden, so its last render cannot show the result";

const UNMOUNTED =
  "The app was unmounted during the call, so the expectation was judged on its last render.";

const NO_STAND_IN = "The check read `data`, and had none. Pass `{ data }` to `callWithoutRun`.";

// A check that reads `data`, or a row that is not fetched yet, cannot answer before the run. One error serves all, since capturing a
// stack would cost more than the check.
const NOT_RUN = new Error("The action has not run yet, so there is no data.");
const NO_DATA_YET = {
  get(): never {
    throw NOT_RUN;
  },
};

/**
 * What the check says before the run, since one that is true already shows little about it. An async
 * check starts as `"unknown"`, and sends its answer later.
 */
export function baselineOf(call: ValidCall, runtime: Runtime): Baseline | undefined {
  const { found } = call.held;
  const promised =
    found.owner.declared.expect ?? call.held.promised ?? declaredExpectation(call, runtime);
  // Only a write is warned about, and only a component can leave the screen.
  if (!promised || !(call.facts().isWrite || found.owner.presence)) return undefined;

  let baseline: Baseline = "unknown";
  let isPending = false;
  let isLate = false;
  isPending = askCheck(call, runtime, promised, ({ event, needsData }) => {
    if (event.type === "expect.met") baseline = isLate ? "unknown" : "met";
    else baseline = needsData ? "unknown" : "unmet";
    if (isPending) call.send({ type: "expect.baseline", baseline });
  });
  // An async check that has answered by then did not wait for anything, so it saw the old page.
  if (isPending) soon(() => (isLate = true));
  return baseline;
}

/** Asks whether the declared change has happened, and then the action's own check. Both must hold. */
export function askCurrent(
  call: ValidCall,
  runtime: Runtime,
  onAnswer: (answer: Answer) => void,
): void {
  const declared = declaredExpectation(call, runtime);
  if (!declared && call.held.promised) return askOwn(call, runtime, onAnswer);
  askCheck(call, runtime, declared ?? someChange(call, runtime), (first) => {
    if (first.event.type !== "expect.met" || !call.held.promised) return onAnswer(first);
    askOwn(call, runtime, (own) => onAnswer({ ...own, wasRead: own.wasRead || first.wasRead }));
  });
}

/** Asks the latest render or, if the component has left the screen, what can stand in for it. */
function askOwn(call: ValidCall, runtime: Runtime, onAnswer: (answer: Answer) => void): void {
  const { found, promised } = call.held;
  const latest = found.owner.declared.expect ?? promised;
  if (!isOffScreen(found.owner)) return void askCheck(call, runtime, latest, onAnswer);

  // When the app unmounts as a whole, its last render is its final state. That takes a warning,
  // which a late result cannot give, and by then a crash cannot be told from an unmount.
  if (!runtime.policies.hasProvider() && !call.entry.info.receipt) {
    return void askCheck(call, runtime, latest, (answer) => {
      if (answer.event.type === "expect.met") call.send({ type: "warning", detail: UNMOUNTED });
      onAnswer(answer);
    });
  }

  const witnesses = witnessesOf(call, runtime.registry);
  function askNext(wasRead: boolean): void {
    const witness = witnesses.shift();
    if (!witness)
      return onAnswer({
        event: { type: "expect.unmet", detail: OFF_SCREEN },
        wasRead,
        isBlind: true,
      });
    askCheck(call, runtime, witness, (answer) => {
      const { event, wasRead: hasRead } = answer;
      const isFinal = event.type !== "expect.unmet" || (event.detail && witnesses.length === 0);
      if (isFinal) onAnswer({ ...answer, wasRead: wasRead || hasRead });
      else askNext(wasRead || hasRead);
    });
  }
  askNext(Boolean(call.facts().wasRead));
}

/** The checks that can still show the result once the action's component has left the screen. */
function witnessesOf(call: ValidCall, registry: Registry): Expectation[] {
  const { found, promised } = call.held;
  const { baseline = "unknown" } = call.facts();
  const owners = registry.get(call.actionId);
  const successor = (owners?.get(found.row) ?? owners?.get(undefined))?.declared.expect;
  // A check that has turned true read a later render, or something that is still live. Where that
  // is unknown, only an orderly unmount vouches for the last render: a crash or a fallback may hide
  // the very state that the check would have refused.
  const isTrusted =
    baseline === "unmet" || (baseline === "unknown" && found.owner.presence === "unmounted");
  return [
    successor?.desc === promised?.desc && successor,
    isTrusted && (found.owner.declared.expect ?? promised),
  ].filter((witness) => !!witness);
}

/**
 * Calls one `check`, and turns whatever it does into an answer.
 *
 * @returns whether the answer is still to come.
 */
function askCheck(
  call: ValidCall,
  runtime: Runtime,
  expectation: Expectation | undefined,
  onAnswer: (answer: Answer) => void,
): boolean {
  const { held } = call;
  const { ran, isHandoff } = call.facts();
  let { wasRead = false } = call.facts();

  const isBeforeRun = !ran && !isHandoff;

  function noteRead(isCalled: boolean): void {
    // Only the called rows are fetched before the run.
    if (isBeforeRun && !isCalled) throw NOT_RUN;
    if (!wasRead) call.send({ type: "expect.readServer" });
    wasRead = true;
  }

  const context: Parameters<Expectation["check"]>[0] = {
    args: held.args.output,
    data: held.result,
    record(id, type) {
      const fields = readRecord(call, runtime, id, typeNameOf(type), noteRead);
      return isBeforeRun ? watchingReads(call, String(id), fields) : fields;
    },
  };
  if (isBeforeRun) Object.defineProperty(context, "data", NO_DATA_YET);
  const warn: Warn = (detail) => {
    if (!call.facts().warnings.includes(detail)) call.send({ type: "warning", detail });
  };
  // `creates` needs the id of a record that is new, so no data could make it pass.
  if (ran && held.result === undefined && standInOf(call) && !held.found.owner.declared.creates)
    Object.defineProperty(context, "data", { get: () => warn(NO_STAND_IN) });
  return attempt<unknown>(
    () =>
      (expectation as { check: (...args: unknown[]) => unknown } | undefined)?.check(context, warn),
    (given) => onAnswer({ event: eventOf(given, expectation as Expectation), wasRead }),
    (thrown) => {
      const detail = `\`check\` threw: ${messageOf(thrown)}`;
      onAnswer({
        event: { type: "expect.unmet", detail },
        wasRead,
        needsData: thrown === NOT_RUN,
        isBlind: thrown instanceof OutOfSight,
      });
    },
  );
}

function eventOf(given: unknown, expectation: Expectation): Answer["event"] {
  // The check comes from the latest render, which may by now promise something else.
  if (given === true) return { type: "expect.met", expect: expectation.desc };
  if (isObject(given) && "fail" in given)
    return { type: "expect.broken", detail: messageOf(given.fail) };
  if (!given) return { type: "expect.unmet" };
  const truthy = "`check` must return true, not merely a truthy value";
  return { type: "expect.unmet", detail: typeof given === "string" ? given : truthy };
}
