// A model's replies, as a recording holds them. They are played in order, so the date and the page's data may differ.
import { getToolName, type LanguageModel } from "ai";
import { receiptOf, type ToolPart } from "../assistant/turn.js";
import { fingerprintOf } from "../core/host.js";
import type { Tool } from "../core/index.js";
import type { ModelRequest, Step } from "./Conversation.js";
import { idOf } from "./copy.js";
import type { Job } from "./options.js";
import { hideSecrets, type Mask, restoreSecrets, secretsIn } from "./recordedSecrets.js";
import { modelOf, type Reply } from "./scriptedModel.js";
import type { EvalOptions } from "./types.js";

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
  ask: Job["ask"];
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

function systemOf(system: EvalOptions["system"]): string | undefined {
  return typeof system === "string" ? fingerprint(system) : undefined;
}

export function recordCase(
  { name, ask }: Job,
  system: EvalOptions["system"],
  played: Step[][],
  mask: Mask,
): RecordedCase {
  const runs = played.map((steps) =>
    recordRun(steps, mask, (args) => hideSecrets(args, ask, mask)),
  );
  return { name: mask(name), ask: mask(ask), system: systemOf(system), runs };
}

function recordRun(steps: Step[], mask: Mask, hide: (args: unknown) => unknown): RecordedRun {
  const tools = fingerprintsOf(steps[0]?.tools ?? []);
  const later = steps.flatMap(({ tools: offered, calls }) =>
    offered.filter(({ name }) => !tools[name] && calls.some((it) => getToolName(it) === name)),
  );
  const replies = steps.map(({ text, calls }) => ({
    text: mask(text),
    calls: calls.map((call) => ({
      name: getToolName(call),
      ...(call.state !== "output-error" && { args: hide(call.input) }),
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
  const returned = idOf(data);
  return [...rows, ...(returned === undefined ? [] : [returned]), ...(undo ? [undo] : [])];
}

export function replayModel(
  run: RecordedRun,
  name: string,
  request: () => ModelRequest,
  onMisfit: (error: Error) => void,
): LanguageModel {
  return modelOf(() => {
    const { earlier, tools } = request();
    const misfit = misfitOf(run, earlier, tools);
    if (!misfit) return nextReply(run, earlier);
    // Thrown from here, the gateway would take it for the provider's fault.
    onMisfit(unplayable(name, `it no longer fits the tools, because ${misfit}`));
    return { text: "", calls: [] };
  });
}

/** The reply that follows `earlier`, with this run's ids. */
function nextReply(run: RecordedRun, earlier: Step[]): Reply {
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
    args &&
    JSON.parse(JSON.stringify(args), (key, value: unknown) => {
      // A number under another name, such as a quantity, may equal an id by chance.
      if (typeof value !== "number" || !/id$/i.test(key)) return ids.get(value) ?? value;
      return Number(ids.get(String(value)) ?? value);
    });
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
  { name, ask }: Job,
  system: EvalOptions["system"],
  count: number,
): RecordedRun[] {
  const found =
    recorded.find((it) => it.name === name) ?? recorded.find((it) => secretsIn(name, it.name));
  if (!found) throw unplayable(name, "the file has no such case");
  const secrets = secretsIn(ask, found.ask);
  if (!secrets) throw unplayable(name, "`ask` has changed");
  if (found.system !== systemOf(system)) throw unplayable(name, "`system` has changed");
  if (found.runs.length < count) {
    throw unplayable(name, `\`runs\` is ${count}, and it has ${found.runs.length}`);
  }
  return restoreSecrets(found.runs, secrets);
}

function unplayable(name: string, why: string): Error {
  return new Error(`The recording of "${name}" cannot be played: ${why}. ${AGAIN}`);
}
