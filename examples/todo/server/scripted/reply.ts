import type { Receipt, RecordInfo } from "surehand";
import type { Reply, Turn } from "../../../chat/script.ts";
import { type Phrases, phrases } from "./phrases.ts";
import { type Step, understand } from "./requests.ts";

/** The request's next call or, once there is none to make, what came of it. */
export function reply(turn: Turn): Reply {
  const { language, steps } = understand(turn.request);
  const say = phrases[language];
  if (steps.length === 0) return { text: say.unknown };

  const sentences = turn.results.flatMap((result) => report(result, say));
  const step = steps[turn.results.length];
  if (step && turn.results.every((result) => typeof result !== "string" && result.ok)) {
    const next = attempt(step, turn, say);
    if ("tool" in next) return next;
    sentences.push(next.text);
  }
  return { text: sentences.join(say.between) };
}

function attempt({ tool, task, input = {} }: Step, turn: Turn, say: Phrases): Reply {
  const { tools, records, unavailable } = turn;
  if (!tools.has(tool)) return { text: say.noTool };
  // The reason that comes with it is written for the model.
  if (unavailable?.some(({ action }) => action === tool)) {
    return { text: tool === "complete_open_tasks" ? say.nothingOpen : say.unavailable };
  }
  if (task === undefined) return { tool, input };

  const [found, ...others] = findTasks(records, task.toLowerCase());
  if (!found) return { text: say.noTask(task) };
  if (others.length === 0) return { tool, input: { record: found.id, ...input } };
  return { text: say.whichTask([found, ...others].map(({ id, label }) => `${label} (${id})`)) };
}

function findTasks(records: RecordInfo[], name: string): RecordInfo[] {
  const exact = records.filter(({ id, label }) => id === name || label?.toLowerCase() === name);
  return exact.length > 0 ? exact : records.filter((it) => it.label?.toLowerCase().includes(name));
}

function report(receipt: Receipt | string, say: Phrases): string[] {
  if (typeof receipt === "string") return [say.failed];
  if (receipt.action.id === "point_at") return [receipt.ok ? say.pointed : say.notShown];
  if (!receipt.ok) {
    const { error } = receipt;
    return [error.code === "ACTION_UNAVAILABLE" ? say.unavailable : say.explain(error)];
  }

  const { action, data, changed, expect } = receipt;
  const observed = expect === undefined ? [] : [say.observed(expect)];
  switch (action.id) {
    case "complete_open_tasks":
      return [say.completed((data as { completed: number }).completed), ...observed];
    case "add_task":
      return [say.added(labelsOf(changed.records?.added))];
    case "delete_task":
      return [say.removed(labelsOf(changed.records?.removed))];
    case "rename_task":
      return [say.renamed];
    case "read_page": {
      const page = data as unknown as { records: RecordInfo[]; nextOffset?: number };
      const open = page.records.filter(({ fields }) => fields.status === "open");
      return [say.open(labelsOf(open), page.nextOffset !== undefined)];
    }
    default:
      return observed;
  }
}

function labelsOf(records: { id: string; label?: string }[] = []): string[] {
  return records.map(({ id, label }) => label ?? id);
}
