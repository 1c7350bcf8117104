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
  return [...typos, key.toUpperCase(), key.toLowerCase()].filter(
    (typo) => typo !== key && typo !== "step",
  );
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

test.each(
  "name context content parameters title label icon meta key ref type tags group description data url uid kids ids _id _kind fn fun bind find step dest config export target actions rateLimit records task mask animation location validation".split(
    " ",
  ),
)("the extra key %s is accepted", (key) => {
  const { executor } = setUp();
  executor.register({ ...base, record: 1, [key]: 1 });
  expect(executor.describe().actions).toHaveLength(1);
});

test("a key that was accepted next to the real one is still refused alone", () => {
  register({ ...base, record: 1, records: [] });
  expect(() => register({ ...base, records: [] })).toThrow('Did you mean "record"?');
});

test("exposeRecords refuses a misspelt option", () => {
  const expose = () => setUp().executor.exposeRecords(() => [], { fields: () => ({}), veiw: 1 });
  expect(expose).toThrow('the key "veiw" is unknown. Did you mean "view"?');
});

test("a misspelt option of a call is reported", async () => {
  const { executor, errors } = setUp();
  await executor.call("read_page", {}, { callID: "1", traceId: "2" });
  expect(errors).toEqual([expect.stringContaining('"callID" is unknown. Did you mean "callId"?')]);
});
