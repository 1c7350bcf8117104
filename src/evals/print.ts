import { clip } from "../core/host.js";
import type { EvalReport, EvalRun } from "./types.js";

const MAX_LISTED = 20;

const CAVEATS = {
  script: "The model is scripted, so this is no measure of a model.",
  recording: "The replies were played from a recording.",
};

export function progressLine(done: number, total: number, name: string, run: EvalRun): string {
  const verdict = run.ok ? "passed" : run.fault ? `provider's fault (${run.fault})` : "FAILED";
  const note = run.unsettled ? ", while the app was still at work" : "";
  return `[${done}/${total}] ${oneLine(name, 80)}: ${verdict}${note}`;
}

/** The failed runs, then a row for each case, then the totals. */
export function reportText({ cases, source, faults, passRate, passAll }: EvalReport): string {
  const failures = cases.flatMap(({ name, runs }) =>
    runs.flatMap((run, index) =>
      run.ok || run.fault ? [] : ["", `${oneLine(name)} (run ${index + 1})`, ...detailsOf(run)],
    ),
  );
  const all = cases.flatMap(({ runs }) => runs);
  const passed = all.filter(({ ok }) => ok).length;
  const totals = `Runs: ${passed} passed, ${all.length - passed - faults} failed, ${faults} lost to a provider's fault.`;
  const rates = `Pass rate: ${percent(passRate)}. Cases that passed in every run: ${percent(passAll)}.`;
  const last = source === "model" ? rates : CAVEATS[source];
  return [...failures, "", ...tableOf(cases), "", totals, last].join("\n");
}

/** Rounded down, so that only a perfect score reads as one. */
function percent(share: number | null): string {
  return share === null ? "unknown" : `${Math.floor(Number((share * 100).toFixed(6)))}%`;
}

function detailsOf({ missing, stray, unsaid, problems, calls, reply }: EvalRun): string[] {
  const listed = (label: string, lines: string[]): string[] => {
    const more = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
    return [...lines.slice(0, MAX_LISTED), ...more].map(
      (it) => `  ${label.padEnd(9)}${oneLine(it)}`,
    );
  };
  const missed = missing.map(
    (it) =>
      `${it.path}: expected ${it.expected}${"actual" in it ? `, found ${show(it.actual)}` : ""}`,
  );
  const strayed = stray.map(({ path, from, to }) => `${path}: ${show(from)} -> ${show(to)}`);
  const called = calls.map(({ name, args, receipt, error = "no receipt" }) => {
    const end = receipt?.error ? `${receipt.error.code}: ${receipt.error.message}` : "ok";
    return `${name} ${show(args)} -> ${receipt ? end : error}`;
  });
  return [
    ...listed("missing", missed),
    ...listed("stray", strayed),
    ...listed("problem", [...problems, ...unsaid]),
    ...listed("call", called.length > 0 ? called : ["none"]),
    ...listed("reply", [reply || "none"]),
  ];
}

/** The name comes last, since its width on screen is unknown. */
function tableOf(cases: EvalReport["cases"]): string[] {
  const rows = cases.map(({ name, runs }) => {
    const sum = (of: (run: EvalRun) => unknown): number =>
      runs.reduce((total, run) => total + Number(of(run)), 0);
    return [
      `${sum((run) => run.ok)}/${runs.length}`,
      String(sum((run) => run.fault !== undefined)),
      (sum((run) => run.turns) / runs.length).toFixed(1),
      (sum((run) => run.tokens) / runs.length).toFixed(0),
      oneLine(name, 80),
    ];
  });
  return [["Passed", "Faults", "Turns", "Tokens", "Case"], ...rows].map((cells) =>
    cells.map((cell, index) => (index < 4 ? cell.padStart(6) : cell)).join("  "),
  );
}

function show(value: unknown): string {
  return clip(JSON.stringify(value) ?? "nothing", 120);
}

/** A model's or a record's text must not steer the terminal. */
function oneLine(text: string, limit = 400): string {
  return clip(text.replace(/[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]+/gu, " "), limit);
}
