import type { Receipt, SuccessReceipt } from "surehand";
import { explainWithReason, failures } from "../chat/failures.ts";
import type { Reply, Script, Turn } from "../chat/script.ts";
import { suggestions } from "./suggestions.ts";

/** Takes the receipts of the earlier steps, which all succeeded. */
type Step = (receipts: SuccessReceipt[]) => Reply;

interface Table {
  rows: [id: string][];
  groups?: { value: string; matched: number; sums: { total: number } }[];
  partial?: object;
}

const UNDO = /^undo/i;

const call =
  (tool: string, input: object): Step =>
  () => ({ tool, input });
const say =
  (text: string): Step =>
  () => ({ text });
const tableIn = ([receipt]: SuccessReceipt[]): Table => receipt?.data as unknown as Table;
const money = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

function worth(receipts: SuccessReceipt[]): Reply {
  const { groups = [], partial } = tableIn(receipts);
  const lines = groups.map(
    ({ value, matched, sums }) => `| ${value} | ${matched} | ${money.format(sums.total)} |`,
  );
  const caveat = partial ? ["", "Not every order could be read."] : [];
  return { text: ["| Status | Orders | Worth |", "|-|-:|-:|", ...lines, ...caveat].join("\n") };
}

function shipOldest(limit: number): Step[] {
  const where = [{ field: "status", op: "eq", value: "pending" }];
  const idsIn = (receipts: SuccessReceipt[]): string[] => tableIn(receipts).rows.map(([id]) => id);
  return [
    call("read_page", { type: "orders", where, sort: "date", fields: [], limit }),
    (receipts) => ({
      tool: "update_orders",
      input: { records: idsIn(receipts), status: "shipped" },
    }),
    (receipts) => ({ text: `The server has saved ${idsIn(receipts).length} orders as shipped.` }),
  ];
}

function plan(turn: Turn): Step[] {
  const plans: [RegExp, (...words: string[]) => Step[]][] = [
    [
      /^what .* worth/i,
      () => [
        call("read_page", { type: "orders", groupBy: "status", sum: ["total"], limit: 0 }),
        worth,
      ],
    ],
    [
      /^mark order (\d+) as (\w+)/i,
      (id, status) => [
        call("update_order", { record: id, status }),
        say(`The server has saved order ${id} as ${status}.`),
      ],
    ],
    [/^ship the (\d+) oldest/i, (count) => shipOldest(Number(count))],
    [
      /^refund order (\d+)/i,
      (id) => [call("refund_order", { record: id }), say(`Order ${id} is refunded.`)],
    ],
    [
      /^open order (\d+) and set its note to (.+)/i,
      (id, note) => [
        call("open_page", { path: `/orders/${id}` }),
        call("edit_order", { note }),
        say("The server has saved the note."),
      ],
    ],
    [UNDO, () => [() => undoLatest(turn), say("That is undone.")]],
  ];
  for (const [pattern, steps] of plans) {
    const match = pattern.exec(turn.request);
    if (match) return steps(...match.slice(1));
  }
  const known = suggestions.map((it) => `- ${it}`).join("\n");
  return [say(`I am a scripted model, and know only requests like these:\n\n${known}`)];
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
function undoLatest({ earlier, undone }: Turn): Reply {
  const ownUndos = earlier.filter(({ tool, result }) => tool === "undo_call" && isSuccess(result));
  const reversed = [...undone, ...ownUndos.map(({ input }) => input as { callId: string })];
  const latest = earlier
    .flatMap(({ tool, result }) => (WRITES.has(tool) && typeof result !== "string" ? [result] : []))
    .filter(mayHaveChanged)
    .map((receipt) => ({ callId: receipt.ok ? receipt.undo : undefined }))
    .findLast(({ callId }) => !reversed.some((it) => it.callId === callId));
  if (!latest) return { text: "There is nothing to undo." };
  if (!latest.callId) {
    return { text: "I cannot undo the latest change, so I have left everything as it is." };
  }
  return { tool: "undo_call", input: latest };
}

function isSuccess(result: Receipt | string): result is SuccessReceipt {
  return typeof result !== "string" && result.ok;
}

function whatWentWrong(result: Receipt | string, { request }: Turn): string {
  if (typeof result === "string" || result.ok) return failures.en.failed;
  const { error, rows } = result;
  const [first] = rows?.failed ?? [];
  if (rows && first) {
    const total = rows.ok + rows.failed.length + (rows.omitted?.length ?? 0);
    return `The server has saved ${rows.ok} of ${total} orders. Order ${first.id} is the first of the others. ${explainWithReason(first)}`;
  }
  if (UNDO.test(request) && error.code === "ACTION_UNAVAILABLE") {
    return "That can no longer be undone here. Please open the order and change it by hand.";
  }
  return explainWithReason(error);
}

export const script: Script = {
  system:
    "You help the staff of a shop. Orders have date, customer, status, total and note, and customers have name and city.",
  reply(turn) {
    const failure = turn.results.find((result) => !isSuccess(result));
    if (failure) return { text: whatWentWrong(failure, turn) };
    const receipts = turn.results.filter(isSuccess);
    return plan(turn)[receipts.length]?.(receipts) ?? { text: "Done." };
  },
};
