import type { Receipt, SuccessReceipt } from "surehand";
import { languageOf } from "../../chat/languageOf.ts";
import type { Reply, Script, Turn } from "../../chat/script.ts";
import { type Phrases, phrases } from "./phrases.ts";

/** Takes the receipts of the earlier steps, which all succeeded. */
type Step = (receipts: SuccessReceipt[]) => Reply;

interface Table {
  rows: [id: string, ...cells: string[]][];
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
const equals = (field: string, value: unknown): object => ({ field, op: "eq", value });
const top = (groups: number, groupBy: string): object => ({ groupBy, sort: "-total", groups });
const money = new Intl.NumberFormat("en", { style: "currency", currency: "USD" });

/** One read, whose groups of orders become a table. */
function worthBy(group: keyof Phrases["groups"], query: object, words: Phrases): Step[] {
  function answer(receipts: SuccessReceipt[]): Reply {
    const { groups = [], partial } = tableIn(receipts);
    const lines = groups.map(
      ({ value, matched, sums }) =>
        `| ${words.statuses[value] ?? value} | ${matched} | ${money.format(sums.total)} |`,
    );
    const head = [words.worthHead(words.groups[group]), "|-|-:|-:|"];
    return { text: [...head, ...lines, ...(partial ? ["", words.partial] : [])].join("\n") };
  }
  return [call("read_page", { type: "orders", sum: ["total"], limit: 0, ...query }), answer];
}

/** Reads the ids of some orders, and gives them all one status. */
function markAll(query: object, status: string, words: Phrases): Step[] {
  const idsIn = (receipts: SuccessReceipt[]): string[] => tableIn(receipts).rows.map(([id]) => id);
  return [
    call("read_page", { type: "orders", fields: [], ...query }),
    (receipts) =>
      idsIn(receipts).length > 0
        ? { tool: "update_orders", input: { records: idsIn(receipts), status } }
        : { text: words.noOrders },
    (receipts) => ({
      text: words.markedMany(idsIn(receipts).length, words.statuses[status] ?? status),
    }),
  ];
}

function showOrdersOfCustomer(status: string, words: Phrases): Step[] {
  function show(receipts: SuccessReceipt[]): Reply {
    const [customer, another] = tableIn(receipts).rows;
    if (!customer || another) return { text: words.noCustomer };
    const where = [equals("customer_id", Number(customer[0])), equals("status", status)];
    return { tool: "show_list", input: { type: "orders", where } };
  }
  return [
    call("read_page", { type: "customers", onScreen: true, fields: ["name"], limit: 2 }),
    show,
    (receipts) => ({
      text: words.shown(`${tableIn(receipts).rows[0]?.[1]}`, words.statuses[status] ?? status),
    }),
  ];
}

const OLDEST_PENDING = { where: [equals("status", "pending")], sort: "date" };

function plan(turn: Turn, words: Phrases): Step[] {
  const { requests, statuses } = words;
  const statusOf = (word: string): string =>
    Object.keys(statuses).find((status) => statuses[status] === word) ?? word;
  const plans: [RegExp, (...words: string[]) => Step[]][] = [
    [requests.worth, () => worthBy("status", { groupBy: "status" }, words)],
    [requests.bestMonth, () => worthBy("month", top(1, "date:month"), words)],
    [requests.topCustomers, () => worthBy("customer", top(3, "customer"), words)],
    [
      requests.mark,
      (id, status) => [
        call("update_orders", { records: [id], status: statusOf(status) }),
        say(words.marked(id, status)),
      ],
    ],
    [
      requests.markOnScreen,
      (status) => markAll({ onScreen: true, limit: 3 }, statusOf(status), words),
    ],
    [
      requests.ship,
      (count) => markAll({ ...OLDEST_PENDING, limit: Number(count) }, "shipped", words),
    ],
    [requests.ofCustomer, (status) => showOrdersOfCustomer(statusOf(status), words)],
    [requests.refund, (id) => [call("refund_order", { record: id }), say(words.refunded(id))]],
    [
      requests.note,
      (id, note) => [
        call("open_page", { path: `/orders/${id}` }),
        call("edit_order", { record: id, note }),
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

const WRITES = new Set(["update_orders", "edit_order", "refund_order"]);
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
  system: "You help the staff of a shop with its orders and customers.",
  reply(turn) {
    const words = phrases[languageOf(turn.request)];
    const failure = turn.results.find((result) => !isSuccess(result));
    if (failure) return { text: whatWentWrong(failure, turn, words) };
    const receipts = turn.results.filter(isSuccess);
    return plan(turn, words)[receipts.length]?.(receipts) ?? { text: words.done };
  },
};
