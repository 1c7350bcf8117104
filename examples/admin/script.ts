import type { Receipt, SuccessReceipt } from "surehand";
import type { Reply, Script, Turn } from "../chat/script.ts";
import { suggestions } from "./suggestions.ts";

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

function plan({ request, earlier }: Turn): Step[] {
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
    [/^undo/i, () => undoLatest(earlier)],
  ];
  for (const [pattern, steps] of plans) {
    const match = pattern.exec(request);
    if (match) return steps(...match.slice(1));
  }
  const known = suggestions.map((it) => `- ${it}`).join("\n");
  return [say(`I am a scripted model, and know only requests like these:\n\n${known}`)];
}

function undoLatest(earlier: (Receipt | string)[]): Step[] {
  const callId = earlier.filter(isSuccess).findLast(({ undo }) => undo)?.undo;
  if (!callId) return [say("There is nothing to undo.")];
  return [call("undo_call", { callId }), say("That is undone.")];
}

function isSuccess(result: Receipt | string): result is SuccessReceipt {
  return typeof result !== "string" && result.ok;
}

function whatWentWrong(result: Receipt | string): string {
  if (typeof result === "string") return `That did not work. ${result}`;
  if (result.ok) return "";
  const { code, message } = result.error;
  const [firstFailure] = result.rows?.failed ?? [];
  if (code === "CONFIRMATION_DECLINED") return "You declined, so nothing was changed.";
  return `I could not confirm that. ${message} ${firstFailure?.message ?? ""}`;
}

export const script: Script = {
  system:
    "You help the staff of a shop. Orders have date, customer, status, total and note, and customers have name and city.",
  reply(turn) {
    const failure = turn.results.find((result) => !isSuccess(result));
    if (failure) return { text: whatWentWrong(failure) };
    const receipts = turn.results.filter(isSuccess);
    return plan(turn)[receipts.length]?.(receipts) ?? { text: "Done." };
  },
};
