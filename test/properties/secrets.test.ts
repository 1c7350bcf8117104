import { inspect } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import { hostOf } from "../../src/core/host.ts";
import { setUp } from "../support/executor.ts";
import { forAll, UNHURRIED } from "./settings.ts";

// No encoding changes these letters, so finding them in an output shows a leak in any form.
const CORE = "qzxjvkw";

// Nothing is left out, and no time is spent on layout.
const WHOLE = {
  depth: null,
  maxStringLength: null,
  maxArrayLength: null,
  compact: true,
  breakLength: Infinity,
};

const awkward = fc.string({
  unit: fc.constantFrom(
    ..." \t\n\"\\/%+&=#?'<{.*[$é密".split(""),
    "😀",
    "\ud83d",
    "%41",
    "\\n",
    "[masked",
  ),
  maxLength: 4,
});
const secret = fc.tuple(awkward, awkward, awkward).map(([a, b, c]) => `${a}${CORE}${b}${CORE}${c}`);

const ENCODINGS = {
  json: (text) => JSON.stringify({ text }),
  uri: (text) => encodeURI(text.toWellFormed()),
  component: (text) => encodeURIComponent(text.toWellFormed()),
  form: (text) => new URLSearchParams({ text }).toString(),
  sentence: (text) => `It was ${text}, 100% of it`,
};
const TIDYINGS = {
  none: (text) => text,
  trim: (text) => text.trim(),
  upper: (text) => text.toUpperCase(),
  // The parser drops tabs and line breaks, and splits at #, but leaves % alone.
  url: (text) => new URL(`https://example.test/?q=${text}`).href,
};
const PLACES = [
  "data",
  "key",
  "throw",
  "state",
  "field",
  "label",
  "id",
  "view",
  "check",
  "policy",
  "decline",
  "summary",
  "schema",
];

const scenario = fc.record({
  secret,
  shape: fc.constantFrom("value", "nested", "key"),
  tidying: fc.constantFrom(...Object.keys(TIDYINGS)),
  encodings: fc.array(fc.constantFrom(...Object.keys(ENCODINGS)), { maxLength: 3 }),
  place: fc.constantFrom(...PLACES),
  padding: fc.constantFrom(0, 185, 985, 3_985),
  isStep: fc.boolean(),
  asText: fc.boolean(),
});

/** Calls an action that repeats its secret in one place. Gives all that was shown, then or later. */
async function outputsOf({
  secret: value,
  shape,
  tidying,
  encodings,
  place,
  padding,
  isStep,
  asText,
}) {
  const encoded = encodings.reduce((text, name) => ENCODINGS[name](text), TIDYINGS[tidying](value));
  const leak = ".".repeat(padding) + encoded;
  const at = (name, otherwise) => (place === name ? leak : otherwise);
  const seen = [];
  const { executor, declare, advance } = setUp({
    timeouts: { expect: 100 },
    inspect: ({ event, snapshot }) => seen.push(event, snapshot?.context, snapshot?.output),
    onError: (error) => seen.push(error),
    policy: ({ action }) =>
      place === "policy" && action.id === "login" ? { deny: leak } : "allow",
  });
  let isStored = false;
  const stored = (name) => (isStored ? at(name, "-") : "-");
  executor.exposeState("state", () => stored("state"));
  executor.exposeRecords(() => [{ id: "r" }, { id: `${isStored}${stored("id")}` }], {
    label: () => stored("label"),
    fields: () => ({ field: stored("field") }),
    view: () => stored("view"),
  });
  executor.onConfirm((request) =>
    place === "decline" ? request.decline(leak) : request.approve(),
  );
  function failAt(name) {
    if (place === name) throw new Error(leak, { cause: { leak } });
  }
  declare("login", {
    params: z.object({ pin: z.any().refine(() => place !== "schema", leak) }),
    sensitive: ["pin"],
    confirm: "always",
    summary: () => failAt("summary") ?? "Log in",
    run: () => ((isStored = true), failAt("throw"), { [at("key", "key")]: at("data", 0) }),
    expect: { desc: "In", check: () => at("check", true) },
  });
  declare("logout", { run: () => void (isStored = false) });

  const args = { pin: { value, nested: { list: [value] }, key: { [value]: true } }[shape] };
  executor.register({ id: "job", desc: "job", steps: [{ action: "login", args }] });
  const sent = asText ? JSON.stringify(args) : args;
  void executor.call(isStep ? "job" : "login", isStep ? {} : sent, { callId: "k" });
  await advance(200);
  seen.push(executor.describe(), executor.tools(), await executor.call("read_page"));
  await executor.call("logout");
  for (const call of executor.calls())
    seen.push(call.receipt, hostOf(executor).entryOf(call).values);
  return inspect([...new Set(seen)], WHOLE).toLowerCase();
}

test("no output of the executor holds a secret, in any form", UNHURRIED, async () => {
  await forAll(scenario, 400, async (given) => {
    const outputs = await outputsOf(given);
    // Without padding nothing is cut, so the place where the secret stood is in some output.
    expect(given.padding > 0 || outputs.includes("[masked]")).toBe(true);
    // Less than the whole, so that a secret that was cut in the middle is found too.
    expect(outputs.includes(CORE.slice(0, 3))).toBe(false);
  });
});
