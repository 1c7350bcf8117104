import { callMachine, flowMachine } from "surehand/machines";
import { describe, expect, test } from "vitest";
import { altered, brokenRules, explore } from "./explore.ts";
import { callModel, callModelWith, callRules, flowModel, flowRules } from "./models.ts";

const callFaults = [
  [
    "run comes only after policy allowed it",
    "a policy's time-out allows",
    ({ policy }) => (policy.after.run = "run"),
  ],
  [
    "run comes only after policy allowed it",
    "an approved edit skips the policy",
    ({ confirm }) => (confirm.states.closing.on["ui.committed"] = "#call.run"),
  ],
  [
    "run comes only after approval, where policy asked",
    "silence counts as approval",
    ({ confirm }) => (confirm.states.prompting.after.confirm = "closing"),
  ],
  [
    "run comes only after approval, where policy asked",
    "an allowing policy overrules the action's own confirm",
    ({ policy }) => (policy.on["policy.allow"] = policy.on["policy.allow"].slice(1)),
  ],
  [
    "run is entered at most once",
    "a throw is retried",
    ({ run }) => (run.states.running.on["run.threw"] = { target: "running", actions: "run" }),
  ],
  [
    "run is entered at most once",
    "a broken promise starts the call over",
    ({ awaitExpect }) => (awaitExpect.states.watching.on["expect.broken"] = "#call.lookup"),
  ],
  [
    "whatever ran passes through diff",
    "a time-out fails at once",
    ({ run }) => (run.states.running.after.run.target = "#call.failed"),
  ],
  [
    "the receipt says whether the action ran",
    "a flow's run is not noted",
    ({ run }) => (run.states.stepping.entry = "runFlow"),
  ],
  [
    "no success without the expectation met",
    "the deadline passes for a yes",
    ({ awaitExpect }) => (awaitExpect.states.watching.after.expect = "#call.diff"),
  ],
  [
    "no success while an outcome is unanswered",
    "silence counts as confirmation",
    ({ diff }) => (diff.states.awaitingOutcome.after.outcome = "#call.succeeded"),
  ],
  [
    "no success while an outcome is unanswered",
    "a request is followed but not waited for",
    ({ awaitExpect }) => (awaitExpect.on["request.sent"].actions = "askOutcome"),
  ],
  [
    "no success after a failed request, unless fresh rows from the server show the change",
    "a check on the page outranks a refusal",
    ({ awaitExpect }) => (awaitExpect.on["outcome.rejected"][0].guard = "hasExpect"),
  ],
  [
    "no success after a failed request, unless fresh rows from the server show the change",
    "a doubt is judged on the rows from before the run",
    ({ run }) =>
      (run.states.running.on["outcome.rejected"][0].target = "#call.awaitExpect.watching"),
  ],
  [
    "a call whose request got no answer fails only as unknown",
    "a lost reply counts as a refusal",
    ({ diff }) => diff.states.awaitingOutcome.on["outcome.rejected"].splice(1, 1),
  ],
  [
    "no request is taken for the call's once its page is compared or its rows are read again",
    "diff leaves the requests open",
    ({ diff }) => delete diff.entry,
  ],
  [
    "nothing runs once the queue is given back",
    "a prompt gives the queue back",
    ({ confirm }) => (confirm.entry = "releaseQueue"),
  ],
  [
    "a wait for an outcome or a handoff does not hold the queue",
    "an outcome keeps the queue",
    ({ diff }) => (diff.states.awaitingOutcome.entry = "awaitOutcome"),
  ],
  [
    "a cancel ends in CANCELLED, unless the call had failed",
    "a step's failure replaces it",
    ({ run }) => delete run.states.stepping.on["flow.failed"][0].guard,
  ],
  [
    "a cancel ends in CANCELLED, unless the call had failed",
    "diff swallows a cancel",
    ({ diff }) => (diff.on.cancel = { actions: "abortRun" }),
  ],
  [
    "a call that has not failed can be cancelled",
    "a prompt ignores a cancel",
    ({ confirm }) => delete confirm.on.cancel,
  ],
];

const flowFaults = [
  [
    "a step is called at most once",
    "a failed step is retried",
    ({ step }) => (step.on["step.failed"] = "plan"),
  ],
  [
    "no step is called after a failure or a stop",
    "a stop ends only the wait",
    ({ awaitAction }) => (awaitAction.on.stop = "step"),
  ],
  [
    "no success after a failure or a stop",
    "a stopped step's success ends the flow well",
    ({ stopping }) => (stopping.on["step.succeeded"].target = "succeeded"),
  ],
  [
    "a flow outlives its step's call",
    "a stop does not wait",
    ({ step }) => (step.on.stop = "stopped"),
  ],
  [
    "every step that was called is reported",
    "a stopped step is not noted",
    ({ stopping }) => (stopping.on["step.failed"] = "stopped"),
  ],
];

describe.each([
  ["callMachine", callMachine, callModel, callRules, callFaults],
  ["flowMachine", flowMachine, flowModel, flowRules, flowFaults],
])("%s", (_, machine, model, rules, faults) => {
  test.each(faults)("%s: broken when %s", (rule, _, change) => {
    const smaller = rule.includes("rows") ? callModelWith("fetches") : callModelWith();
    const graph = explore(altered(machine, change), model === callModel ? smaller : model);
    expect(Object.keys(brokenRules(graph, rules))).toContain(rule);
  });

  test("every rule has a chart that breaks it", () => {
    expect([...new Set(faults.map(([rule]) => rule))]).toEqual(Object.keys(rules));
  });
});
