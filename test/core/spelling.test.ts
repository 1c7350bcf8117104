import { createExecutor } from "surehand";
import { createTestAgent } from "surehand/testing";
import { expect, test } from "vitest";
import { setUp } from "../support/executor.ts";

const register = (action) => setUp().executor.register(action);
const base = { id: "act", desc: "Act.", run() {} };

function typosOf(key) {
  const typos = [...key].flatMap((letter, at) => {
    const [start, end] = [key.slice(0, at), key.slice(at + 1)];
    const swapped = end.slice(0, 1) + letter + end.slice(1);
    return [end, `q${end}`, `q${letter}${end}`, swapped].map((rest) => start + rest);
  });
  return [...typos, key.toUpperCase(), key.toLowerCase()].filter((typo) => typo !== key);
}

test.each(
  "id desc kind params available confirm summary expect record forRecords sensitive dataLimit run timeout steps".split(
    " ",
  ),
)("every small misspelling of %s is refused by name", (key) => {
  const { [key]: value = true, ...rest } = base;
  for (const typo of typosOf(key)) {
    expect(() => register({ ...rest, [typo]: value })).toThrow(
      `the key "${typo}" is unknown. Did you mean "${key}"?`,
    );
  }
});

test.each([
  [{ expect: { desc: "Done", check() {}, timout: 1 } }, '"timout" in `expect`', "timeout"],
  [
    { run: undefined, steps: [{ action: "a" }, { action: "b", wehn: false }] },
    '"wehn" in a step',
    "when",
  ],
  [{ record: { tpye: "order", id: 1 } }, '"tpye" in `record`', "type"],
  [{ kind: "read", knd: "danger" }, '"knd"', "kind"],
  [{ for_records: true }, '"for_records"', "forRecords"],
  [{ avalible() {} }, '"avalible"', "available"],
  [{ timeoutMs: 1 }, '"timeoutMs"', "timeout"],
  [{ expects: {} }, '"expects"', "expect"],
  [{ expectation: {} }, '"expectation"', "expect"],
  [{ confirmation: "always" }, '"confirmation"', "confirm"],
  [{ except: {} }, '"except"', "expect"],
])("%j is refused", (fields, key, meant) => {
  expect(() => register({ ...base, ...fields })).toThrow(
    `the key ${key} is unknown. Did you mean "${meant}"?`,
  );
});

test.each(["needsReview", "meta", "_private", "$schema", ""])(
  "the key %j is refused whatever its value, with the keys that exist",
  (key) => {
    for (const value of [true, false, undefined]) {
      expect(() => register({ ...base, [key]: value })).toThrow(
        `Action "act" was refused: the key "${key}" is unknown. Use one of kind, id, desc, available, confirm, `,
      );
    }
  },
);

const done = { desc: "Done", check: () => true };
const flow = { run: undefined, steps: [{ action: "a" }] };
const handoff = { run: undefined, handoff: "Sign in", expect: done };

test.each([
  [
    { expect: { ...done, retries: 3 } },
    '"retries" in `expect` is unknown. Use one of desc, check, timeout.',
  ],
  [
    { undo: { run() {}, confirm: "always" } },
    '"confirm" in `undo` is unknown. Use one of run, check, outcome.',
  ],
  [{ record: { id: 1, tenant: "a" } }, '"tenant" in `record` is unknown. Use one of type, id.'],
  [
    { ...flow, steps: [{ action: "a", expect: done }] },
    '"expect" in a step is unknown. Use one of action, args, when, timeout.',
  ],
  [{ ...flow, requireApproval: true }, '"requireApproval" is unknown'],
  [{ ...handoff, requireApproval: true }, '"requireApproval" is unknown'],
  [{ target: "button" }, "an action without an element takes no `target`"],
  [{ omit: ["pin"] }, "an action without an element takes no `omit`"],
  [{ result() {} }, "`result` needs `steps`"],
  [{ ...flow, timeout: 1 }, "a flow takes no `timeout`"],
  [{ ...handoff, timeout: 1 }, "a handoff takes no `timeout`"],
])("%j is refused, because nothing would read it", (fields, message) => {
  expect(() => register({ ...base, ...fields })).toThrow(message);
});

test("another kind's key may be undefined, and a symbol is the app's own", async () => {
  const { executor } = setUp();
  executor.register({ ...base, steps: undefined, target: undefined, [Symbol("mine")]: 1 });
  expect(await executor.call("act")).toMatchObject({ ok: true });
});

test("the members of a class and its parents count as keys, unless they are private", async () => {
  class Act {
    id = "act";
    desc = "Act.";
    #isOn = true;
    available() {
      return this.#isOn;
    }
    run() {}
  }
  class Guarded extends Act {
    get needsApproval() {
      return true;
    }
  }
  const { executor } = setUp();
  expect(() => executor.register(new (class extends Guarded {})())).toThrow('"needsApproval"');
  expect(() => executor.register(Object.create({ ...base, guard: 1 }))).toThrow('"guard"');
  executor.register(new Act());
  expect(await executor.call("act")).toMatchObject({ ok: true });
});

const fields = () => ({});

test.each([
  [
    '"veiw" is unknown. Did you mean "view"?',
    (it) => it.exposeRecords(() => [], { fields, veiw: 1 }),
  ],
  [
    '"hide" is unknown. Use one of id, type,',
    (it) => it.exposeRecords(() => [], { fields, hide: [] }),
  ],
  [
    '"view" is unknown. Use one of type, id,',
    (it) => it.exposeResource({ type: "order", fields, get() {}, view: 1 }),
  ],
  ["`get` must be a function.", (it) => it.exposeResource({ type: "order", fields })],
  ['Unknown option "only". Use one of stable, caller.', (it) => it.tools({ only: ["act"] })],
  ["The options must be an object with any of policy,", () => createExecutor(() => "confirm")],
  ["timeouts must be an object with any of confirm,", () => createExecutor({ timeouts: 5_000 })],
  ['Unknown option "limits.rows"', () => createExecutor({ limits: { rows: undefined } })],
  ['Unknown option "atc". Did you mean "act"?', () => createTestAgent({ atc() {} })],
  ['Unknown option "clock". Use one of act,', () => createTestAgent({ clock: {} })],
])("options are refused with: %s", (message, use) => {
  expect(() => use(setUp().executor)).toThrow(message);
});

test.each([
  [{ callID: "1" }, 'Unknown option "callID". Did you mean "callId"?'],
  [{ dryRun: true }, 'Unknown option "dryRun". Use one of callId, signal, caller.'],
  ["assistant", "The options must be an object"],
])("a call or an undo with the options %j fails, and runs nothing", async (options, message) => {
  const { executor, errors, declare } = setUp();
  let undone = 0;
  const run = declare("act", { undo: { run: () => undone++, check: () => true } });
  const { undo } = await executor.call("act");
  const refused = {
    ran: false,
    error: { code: "INVALID_PARAMS", message: expect.stringContaining(message) },
  };
  expect(await executor.call("act", {}, options)).toMatchObject(refused);
  expect(await executor.undo(undo, options)).toMatchObject(refused);
  expect([run.mock.calls.length, undone]).toEqual([1, 0]);
  expect(errors).toEqual([expect.stringContaining(message)]);
  expect(await executor.undo(undo)).toMatchObject({ ok: true });
});

test("an edit that is not under `args` approves nothing, but a click's event approves", async () => {
  const { executor, declare, prompts, advance } = setUp();
  const run = declare("act", { confirm: "always" });
  const requests = prompts();
  const receipt = executor.call("act");
  await advance(0);
  expect(() => requests[0].approve({ amount: 10 })).toThrow(
    'Unknown option "amount". Use one of args, remember.',
  );
  await advance(0);
  expect(run).not.toHaveBeenCalled();
  requests[0].approve(new Event("click"));
  expect(await receipt).toMatchObject({ ok: true });
});
