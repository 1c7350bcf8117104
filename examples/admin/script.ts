import type { Receipt, SuccessReceipt } from "surehand";
import { languageOf } from "../chat/languageOf.ts";
import type { Reply, Script, Turn } from "../chat/script.ts";
import { type Phrases, phrases } from "./phrases.ts";

/** Takes the receipts of the earlier steps, which all succeeded. */
type Step = (receipts: SuccessReceipt[]) => Reply;

interface Table {
  rows: [id: string][];
  groups?: { value: string; matched: number; sums: { total: number } }[];
  partial?: object;
}

const call =
  (tool: string, input: object): Step =>
  () => ({ tool, input });
const say =
  (text: string): Step =>
  () => ({ text });
const tableIn = ([receipt]: SuccessReceipt[]): Table => receipt?.data as unknown as Table;
const money = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

function worth(receipts: SuccessReceipt[], words: Phrases): Reply {
  const { groups = [], partial } = tableIn(receipts);
  const lines = groups.map(
    ({ value, matched, sums }) =>
      `| ${words.statuses[value] ?? value} | ${matched} | ${money.format(sums.total)} |`,
  );
  const caveat = partial ? ["", words.partial] : [];
  return { text: [words.worthHead, "|-|-:|-:|", ...lines, ...caveat].join("\n") };
}

function shipOldest(limit: number, words: Phrases): Step[] {
  const where = [{ field: "status", op: "eq", value: "pending" }];
  const idsIn = (receipts: SuccessReceipt[]): string[] => tableIn(receipts).rows.map(([id]) => id);
  return [
    call("read_page", { type: "orders", where, sort: "date", fields: [], limit }),
    (receipts) => ({
      tool: "update_orders",
      input: { records: idsIn(receipts), status: "shipped" },
    }),
    (receipts) => ({ text: words.shipped(idsIn(receipts).length) }),
  ];
}

function plan(turn: Turn, words: Phrases): Step[] {
  const { requests, statuses } = words;
  const statusOf = (word: string): string =>
    Object.keys(statuses).find((status) => statuses[status] === word) ?? word;
  const plans: [RegExp, (...words: string[]) => Step[]][] = [
    [
      requests.worth,
      () => [
        call("read_page", { type: "orders", groupBy: "status", sum: ["total"], limit: 0 }),
        (receipts) => worth(receipts, words),
      ],
    ],
    [
      requests.mark,
      (id, status) => [
        call("update_order", { record: id, status: statusOf(status) }),
        say(words.marked(id, status)),
      ],
    ],
    [requests.ship, (count) => shipOldest(Number(count), words)],
    [requests.refund, (id) => [call("refund_order", { record: id }), say(words.refunded(id))]],
    [
      requests.note,
      (id, note) => [
        call("open_page", { path: `/orders/${id}` }),
        call("edit_order", { note }),
        say(words.noted),
      ],
    ],
    [requests.undo, () => [() => undoLatest(turn, words), say(words.undone)]],
  ];
  for (const [pattern, steps] of plans) {
    const match = pattern.exec(turn.request);
    if (match) return steps(...match.slice(1));
  }
  return [say(words.unknown)];
}

const WRITES = new Set(["update_order", "update_orders", "edit_order", "refund_order"]);
const REFUSALS = new Set(["OUTCOME_FAILED", "EXECUTION_FAILED", "FORM_INVALID"]);

function mayHaveChanged(receipt: Receipt): boolean {
  if (receipt.ok) return true;
  const { ran, error, rows } = receipt;
  return (
    ran && (Boolean(rows?.ok) || (rows?.failed ?? [error]).some(({ code }) => !REFUSALS.has(code)))
  );
}

/** Takes back the latest change that still stands, and never an earlier one in its place. */
function undoLatest({ earlier, undone }: Turn, words: Phrases): Reply {
  const ownUndos = earlier.filter(({ tool, result }) => tool === "undo_call" && isSuccess(result));
  const reversed = [...undone, ...ownUndos.map(({ input }) => input as { callId: string })];
  const latest = earlier
    .flatMap(({ tool, result }) => (WRITES.has(tool) && typeof result !== "string" ? [result] : []))
    .filter(mayHaveChanged)
    .map((receipt) => ({ callId: receipt.undo }))
    .findLast(({ callId }) => !reversed.some((it) => it.callId === callId));
  if (!latest) return { text: words.nothingToUndo };
  if (!latest.callId) return { text: words.cannotUndo };
  return { tool: "undo_call", input: latest };
}

function isSuccess(result: Receipt | string): result is SuccessReceipt {
  return typeof result !== "string" && result.ok;
}

function whatWentWrong(result: Receipt | string, { request }: Turn, words: Phrases): string {
  if (typeof result === "string" || result.ok) return words.failed;
  const { error, rows } = result;
  const [first] = rows?.failed ?? [];
  if (rows && first) {
    const total = rows.ok + rows.failed.length + (rows.omitted?.length ?? 0);
    return words.someSaved(rows.ok, total, first.id) + words.explain(first);
  }
  if (words.requests.undo.test(request) && error.code === "ACTION_UNAVAILABLE") {
    return words.tooLateToUndo;
  }
  return words.explain(error);
}

export const script: Script = {
  system:
    "You help the staff of a shop. Orders have date, customer, status, total and note, and customers have name and city.",
  reply(turn) {
    const words = phrases[languageOf(turn.request)];
    const failure = turn.results.find((result) => !isSuccess(result));
    if (failure) return { text: whatWentWrong(failure, turn, words) };
    const receipts = turn.results.filter(isSuccess);
    return plan(turn, words)[receipts.length]?.(receipts) ?? { text: words.done };
  },
};
