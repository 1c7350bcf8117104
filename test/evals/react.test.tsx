// @vitest-environment jsdom
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { render } from "@testing-library/react";
import { StrictMode, useEffect, useState } from "react";
import { expect, onTestFinished, test, vi } from "vitest";
import { added, evaluate, scriptedModel } from "../../src/evals/index.ts";
import {
  AgentProvider,
  ConfirmPrompt,
  useAgentState,
  useAgentTool,
  useRecords,
} from "../../src/react/index.ts";
import { samplesIn } from "../docs/samples.ts";

const page = (name) => readFileSync(join(import.meta.dirname, `../../docs/${name}.md`), "utf8");
const block = (name, language) =>
  new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(page(name))[1];
const sample = block("evals", "tsx");
const app = samplesIn(page("tutorial")).find(({ file }) => file === "App.tsx").code;

/** The body of the sample's test, beside this `App.tsx`. */
async function sampleWith(code) {
  const folder = mkdtempSync(join(import.meta.dirname, "../docs/extracted-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "App.tsx"), code);
  const exported = sample.replace(/^test\(.*\}, (async)/m, "export default ($1");
  writeFileSync(join(folder, "sample.tsx"), exported);
  return (await import(join(folder, "sample.tsx"))).default;
}

test("the first sample has at most 20 lines, and passes on the tutorial's app with no warning", async () => {
  expect(sample.trimEnd().split("\n").length).toBeLessThanOrEqual(20);
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const error = vi.spyOn(console, "error");
  await (
    await sampleWith(app)
  )();
  expect(log).toHaveBeenCalledWith("[1/1] Delete Buy milk: passed");
  expect(error).not.toHaveBeenCalled();
});

test("the first sample fails on the tutorial's bug, and prints what the page shows", async () => {
  const log = vi.spyOn(console, "log").mockImplementation(() => {});
  const [good, bad] = block("tutorial", "diff")
    .split("\n")
    .map((line) => line.slice(1));
  const run = await sampleWith(app.replace(good, bad));
  await expect(run()).rejects.toThrow("expected false to be true");
  for (const part of block("evals", "text").split("…")) {
    expect(log.mock.calls.join("\n")).toContain(part);
  }
});

function Notes() {
  const [notes, setNotes] = useState();
  const [isSaved, setSaved] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNotes([{ id: "n1", text: "Old" }]), 100);
    return () => clearTimeout(timer);
  }, []);
  useRecords(notes, { type: "note", fields: ({ text }) => ({ text }) });
  useAgentState("isSaved", isSaved);
  useAgentTool({
    id: "add_note",
    desc: "Add a note.",
    confirm: "always",
    run() {
      setNotes([...notes, { id: "n2", text: "New" }]);
      setTimeout(() => setSaved(true), 100);
    },
  });
  return null;
}

test("data that loads is no change, and a debounced save is waited for", async () => {
  const error = vi.spyOn(console, "error");
  const wasActEnvironment = globalThis.IS_REACT_ACT_ENVIRONMENT;
  globalThis.IS_REACT_ACT_ENVIRONMENT = true;
  onTestFinished(() => void (globalThis.IS_REACT_ACT_ENVIRONMENT = wasActEnvironment));
  const changes = { note: added({ text: "New" }), isSaved: true };
  const report = await evaluate({
    model: scriptedModel([{ add_note: {} }, "Done."]),
    setUp: (executor) => ({
      cleanUp: render(
        <StrictMode>
          <AgentProvider executor={executor}>
            <Notes />
            <ConfirmPrompt />
          </AgentProvider>
        </StrictMode>,
      ).unmount,
    }),
    cases: [{ ask: "Add a note", changes, answers: ["approve"] }],
    log: false,
  });
  expect(report.cases[0].runs[0]).toMatchObject({ ok: true, missing: [], stray: [] });
  expect(error).not.toHaveBeenCalled();
  expect(globalThis.IS_REACT_ACT_ENVIRONMENT).toBe(true);
});
