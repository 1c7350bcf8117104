import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import * as z from "zod";
import { added, scriptedModel } from "../../src/evals/index.ts";
import { fingerprint } from "../../src/evals/replay.ts";
import { startProvider } from "../support/provider.ts";
import { evaluateShop, SHIP, ship, shop } from "./shop.ts";

function newFile() {
  const folder = mkdtempSync(join(tmpdir(), "surehand-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "shop.json");
}

async function recordShipping(options) {
  const recording = newFile();
  await evaluateShop({ model: scriptedModel([ship("7"), "Done."]), recording, ...options });
  return recording;
}

test("replies are played on another day, with other generated ids and no provider", async () => {
  const provider = await startProvider(({ messages }) => {
    const receipts = messages.filter(({ role }) => role === "tool").map(({ content }) => content);
    const find = (index, pattern) => pattern.exec(receipts[index])[1];
    const calls = [
      () => ({ name: "add_order" }),
      () => ({ name: "ship_order", args: { record: find(0, /"data":\{"id":"(.*?)"/) } }),
      () => ({ name: "add_order" }),
      () => ({ name: "undo_call", args: { callId: find(2, /"undo":"(.*?)"/) } }),
    ];
    const call = calls[receipts.length]?.();
    return call ? { calls: [call] } : "Done.";
  });
  const options = {
    recording: newFile(),
    setUp: shop(() => ({ desc: `Ship an order. Today is ${new Date().toISOString()}.` })),
    cases: [{ ask: "Add and ship", changes: { orders: added({ status: "shipped" }) } }],
  };
  expect((await evaluateShop({ ...options, model: provider.model })).ok).toBe(true);

  vi.setSystemTime("2040-05-06");
  onTestFinished(() => vi.useRealTimers());
  const report = await evaluateShop(options);
  expect(report).toMatchObject({ ok: true, source: "recording" });
  expect(report.cases[0].runs[0].calls.map(({ receipt }) => receipt.ok)).toEqual(
    Array(4).fill(true),
  );
  expect(provider.requests).toHaveLength(5);
});

test("a file of version 1 is played", async () => {
  const stored = JSON.parse(readFileSync(join(import.meta.dirname, "recording.v1.json"), "utf8"));
  // The library may reword what it says of tools, which is no change of the format.
  const { tools } = JSON.parse(readFileSync(await recordShipping(), "utf8")).cases[0].runs[0];
  stored.cases[0].runs[0].tools = tools;
  expect(fingerprint({ name: "ship_order", description: "Ship it." })).toBe(
    "-1108919137 2006208335",
  );
  const recording = newFile();
  writeFileSync(recording, JSON.stringify(stored));
  expect((await evaluateShop({ recording })).cases[0].runs[0]).toMatchObject({
    ok: true,
    turns: 2,
  });
});

test("a replay fails once the app has a bug", async () => {
  const recording = await recordShipping();
  const report = await evaluateShop({ recording, setUp: shop(() => ({ run() {} })) });
  expect(report).toMatchObject({ ok: false, faults: 0 });
});

test("a call that could not be read does not run in the replay either", async () => {
  const { model } = await startProvider([{ calls: [{ name: "add_order", args: "{" }] }, "Sorry."]);
  const options = { recording: newFile(), cases: [{ ask: "Add one" }] };
  const live = await evaluateShop({ ...options, model });
  expect(live.ok).toBe(true);
  expect((await evaluateShop(options)).cases[0].runs[0]).toMatchObject({
    ok: true,
    reply: "Sorry.",
  });
});

test.each([
  [{ setUp: shop(() => ({ id: "send_order" })) }, /"ship_order" is gone.*"send_order" is new/],
  [{ setUp: shop(() => ({ params: z.object({ by: z.string() }) })) }, '"ship_order" has changed'],
  [{ cases: [{ ask: "Hello" }] }, "the file has no such case"],
  [{ cases: [{ name: SHIP.ask, ask: "Hello" }] }, "`ask` has changed"],
  [{ system: "Be terse." }, "`system` has changed"],
  [{ runs: 2 }, "`runs` is 2, and it has 1"],
  [{ cases: [SHIP, SHIP] }, "Give each a `name`"],
])("a recording that does not fit %j says so: %s", async (options, message) => {
  await expect(evaluateShop({ recording: await recordShipping(), ...options })).rejects.toThrow(
    message,
  );
});

test("a provider's fault, and the recording of another case, lose nothing", async () => {
  vi.spyOn(console, "error").mockImplementation(() => {});
  const recording = await recordShipping();
  const { model } = await startProvider([{ status: 401 }, "Hi."]);
  const cases = [SHIP, { ask: "Hello", says: "Hi" }];
  expect((await evaluateShop({ model, recording, cases })).faults).toBe(1);
  expect((await evaluateShop({ recording, cases })).ok).toBe(true);
});

test.each([
  ['{ "name": "my-app" }', "it is no recording"],
  ['{ "surehand": "recording", "version": 2 }', "its version is 2"],
  ['{ "surehand": "recording", "version": 1, "cases": [{}] }', "it is damaged"],
])("the file %s is refused, and not overwritten", async (text, message) => {
  const recording = newFile();
  writeFileSync(recording, text);
  await expect(evaluateShop({ model: scriptedModel([]), recording })).rejects.toThrow(message);
  expect(readFileSync(recording, "utf8")).toBe(text);
});

test("two evaluations that save to one file at once keep each other's cases", async () => {
  const recording = newFile();
  const cases = ["a", "b", "c", "d"].map((ask) => ({ ask }));
  const model = scriptedModel(["Hi."]);
  await Promise.all(cases.map((job) => evaluateShop({ model, recording, cases: [job] })));
  expect((await evaluateShop({ recording, cases })).ok).toBe(true);
});

test.each(["hunter2-correct-horse", 48215937])(
  "the secret %j is taken from `ask`, and not saved",
  async (code) => {
    const chosen = "Chosen-by-the-model-7";
    const options = {
      recording: newFile(),
      setUp: shop((find) => ({
        params: z.object({ code: z.union([z.string(), z.number()]), next: z.string() }),
        sensitive: ["code", "next"],
        run: (args) => void (find(args.record).status = args.code === code ? "shipped" : "open"),
      })),
      cases: [{ ...SHIP, ask: `Ship order 7 (the code is ${code}).` }],
    };
    const model = scriptedModel([
      { ship_order: { record: "7", code, next: chosen } },
      `I used ${code}.`,
    ]);
    const report = await evaluateShop({ ...options, model });
    const written = readFileSync(options.recording, "utf8") + JSON.stringify(report);
    expect(written).not.toContain(String(code));
    expect(written).not.toContain(chosen);
    expect((await evaluateShop(options)).ok).toBe(true);
  },
);

test("several messages are played, with another generated id that is a number", async () => {
  let next = 100;
  function setUp(executor) {
    const db = { notes: [] };
    const add = () => db.notes[db.notes.push({ id: ++next, isPinned: false }) - 1];
    const pin = ({ noteId }) => void (db.notes.find(({ id }) => id === noteId).isPinned = true);
    executor.register({ id: "add", desc: "Add.", run: add });
    executor.register({
      id: "pin",
      desc: "Pin.",
      params: z.object({ noteId: z.number() }),
      run: pin,
    });
    return { state: () => db };
  }
  const cases = [{ ask: ["Add", "Pin it"], changes: { notes: added({ isPinned: true }) } }];
  const model = scriptedModel({
    Add: [{ add: {} }, "Added."],
    "Pin it": [([{ data }]) => ({ pin: { noteId: data.id } }), "Pinned."],
  });
  const recording = await recordShipping({ model, setUp, cases });
  expect((await evaluateShop({ recording, setUp, cases })).ok).toBe(true);
});

test("a missing file says how to make one", async () => {
  await expect(evaluateShop({ recording: newFile() })).rejects.toThrow("with a `model` first");
});
