// A model's replies in a file. They are played in order, so the date and the page's data may differ.
import { getToolName } from "ai";
import { receiptOf, type ToolPart } from "../assistant/turn.js";
import { fingerprintOf, isObject, messageOf } from "../core/host.js";
import type { Tool } from "../core/index.js";
import type { Reply } from "./scriptedModel.js";
import type { Step } from "./Turn.js";

const VERSION = 1;
const AGAIN = "Run the evaluation with a `model` to record it again.";
// A description or a schema may name today's date, or a row that was made in this run.
const VOLATILE = /\d{4}-\d\d-\d\d(T[\d:.]+Z?)?|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/gi;

interface RecordedReply extends Reply {
  /** `ids` are those that the call generated. A later call may use them. */
  calls: (Reply["calls"][number] & { ids?: string[] })[];
}

export interface RecordedRun {
  /** The fingerprint of each tool of the first request, and of each that came later and was called. */
  tools: Record<string, string>;
  laterTools: Record<string, string>;
  replies: RecordedReply[];
}

export interface RecordedCase {
  name: string;
  ask: string;
  /** The fingerprint of the app's instructions, if they are a text. */
  system?: string | undefined;
  runs: RecordedRun[];
}

export function fingerprint(value: unknown): string {
  return fingerprintOf(JSON.parse(JSON.stringify(value), steady));
}

function steady(_: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(VOLATILE, "") : value;
}

function fingerprintsOf(tools: Tool[]): Record<string, string> {
  return Object.fromEntries(tools.map((tool) => [tool.name, fingerprint(tool)]));
}

export function recordRun(steps: Step[]): RecordedRun {
  const tools = fingerprintsOf(steps[0]?.tools ?? []);
  const later = steps.flatMap(({ tools: offered, calls }) =>
    offered.filter(({ name }) => !tools[name] && calls.some((it) => getToolName(it) === name)),
  );
  const replies = steps.map(({ text, calls }) => ({
    text,
    calls: calls.map((call) => ({
      name: getToolName(call),
      ...(call.state !== "output-error" && { args: call.input }),
      ...(idsOf(call).length > 0 && { ids: idsOf(call) }),
    })),
  }));
  // Reversed, so that the first form of a tool wins.
  return { tools, laterTools: fingerprintsOf(later.reverse()), replies };
}

/** The ids of the rows that a call added, that which it returned, and that of its undo. */
function idsOf(call: ToolPart): string[] {
  const { changed, data, undo } = receiptOf(call) ?? {};
  const rows = changed?.records?.added.map(({ id }) => id) ?? [];
  const returned = isObject(data) && typeof data.id === "string" ? [data.id] : [];
  return [...rows, ...returned, ...(undo ? [undo] : [])];
}

/** The reply that follows `earlier`, with this run's ids. Throws if the recording no longer fits. */
export function nextReply(run: RecordedRun, earlier: Step[], offered: Tool[]): Reply {
  const misfit = misfitOf(run, earlier, offered);
  if (misfit) throw new Error(`it no longer fits the tools, because ${misfit}. ${AGAIN}`);
  const ids = new Map<unknown, string>();
  earlier.forEach(({ calls }, step) =>
    calls.forEach((call, index) => {
      const [old = [], fresh] = [run.replies[step]?.calls[index]?.ids, idsOf(call)];
      // A call that generated other things this time gives no way to pair them.
      if (old.length === fresh.length) fresh.forEach((id, place) => ids.set(old[place], id));
    }),
  );
  // The recorded turn ended at a limit, or the app now answers differently.
  const { text, calls } = run.replies[earlier.length] ?? { text: "", calls: [] };
  const rename = (args: unknown): unknown =>
    args && JSON.parse(JSON.stringify(args), (_, value: unknown) => ids.get(value) ?? value);
  return { text, calls: calls.map(({ name, args }) => ({ name, args: rename(args) })) };
}

function misfitOf(run: RecordedRun, earlier: Step[], offered: Tool[]): string | undefined {
  const now = fingerprintsOf(offered);
  if (earlier.length > 0) {
    // Which tools come later depends on what the app did, and that is for the grader to judge.
    const isFirstSight = (name: string): boolean =>
      !earlier.some(({ calls }) => calls.some((call) => getToolName(call) === name));
    const changed = run.replies[earlier.length]?.calls.find(
      ({ name }) =>
        run.laterTools[name] &&
        now[name] &&
        now[name] !== run.laterTools[name] &&
        isFirstSight(name),
    );
    return changed && `"${changed.name}" has changed`;
  }
  const faults = Object.keys({ ...run.tools, ...now }).flatMap((name) => {
    if (run.tools[name] === now[name]) return [];
    return `"${name}" ${!now[name] ? "is gone" : run.tools[name] ? "has changed" : "is new"}`;
  });
  return faults.length > 0 ? faults.join(", ") : undefined;
}

/** The recorded runs of a case. Throws unless they were made for this case, and are enough. */
export function runsOf(
  recorded: RecordedCase[],
  { name, ask, system }: Omit<RecordedCase, "runs">,
  count: number,
): RecordedRun[] {
  const refuse = (why: string): never => {
    throw new Error(`The recording of "${name}" cannot be played: ${why}. ${AGAIN}`);
  };
  const found = recorded.find((it) => it.name === name) ?? refuse("the file has no such case");
  if (found.ask !== ask) refuse("`ask` has changed");
  if (found.system !== system) refuse("`system` has changed");
  if (found.runs.length < count) refuse(`\`runs\` is ${count}, and it has ${found.runs.length}`);
  return found.runs;
}

/** It gives `undefined` if there is no such file. */
export async function readRecording(file: string): Promise<RecordedCase[] | undefined> {
  const { readFile } = await import("node:fs/promises");
  try {
    const stored: unknown = JSON.parse(await readFile(file, "utf8"));
    if (!isObject(stored) || stored.surehand !== "recording") throw new Error("it is no recording");
    if (stored.version !== VERSION) {
      throw new Error(`its version is ${String(stored.version)}, and only ${VERSION} is known`);
    }
    if (!isListOf(stored.cases, isCase)) throw new Error("it is damaged");
    return stored.cases as RecordedCase[];
  } catch (cause) {
    if (isObject(cause) && cause.code === "ENOENT") return undefined;
    throw new Error(`The recording ${file} cannot be read: ${messageOf(cause)}.`, { cause });
  }
}

/** Replaces one case, and keeps the others, which may be another evaluation's. */
export async function saveCase(file: string, fresh: RecordedCase): Promise<void> {
  const { mkdir, rename, writeFile } = await import("node:fs/promises");
  const path = await import("node:path");
  const byName = new Map(
    [...((await readRecording(file)) ?? []), fresh].map((it) => [it.name, it]),
  );
  const stored = { surehand: "recording", version: VERSION, cases: [...byName.values()] };
  await mkdir(path.dirname(file), { recursive: true });
  // In two steps, so that a process which is stopped leaves the old file whole.
  await writeFile(`${file}.tmp`, `${JSON.stringify(stored, null, 2)}\n`);
  await rename(`${file}.tmp`, file);
}

function isListOf(list: unknown, isItem: (item: Record<string, unknown>) => boolean): boolean {
  return Array.isArray(list) && list.every((item) => isObject(item) && isItem(item));
}

function isCase({ runs }: Record<string, unknown>): boolean {
  const isReply = ({ text, calls }: Record<string, unknown>): boolean =>
    typeof text === "string" && isListOf(calls, ({ name }) => typeof name === "string");
  return isListOf(
    runs,
    ({ tools, laterTools, replies }) =>
      isObject(tools) && isObject(laterTools) && isListOf(replies, isReply),
  );
}
