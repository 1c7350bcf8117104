import type { Receipt } from "surehand";
import { explainFailure, type Problem } from "../../chat/failures.ts";
import { languageOf } from "../../chat/languageOf.ts";
import type { Reply, Script, Turn } from "../../chat/script.ts";
import { type Phrases, phrases } from "./phrases.ts";

export const script: Script = {
  system: "You help a support agent find and refund orders. Answer briefly, in their language.",
  reply,
};

function reply({ request, results, tools }: Turn): Reply {
  const language = languageOf(request);
  const say = phrases[language];
  const id = /ORD-\d+/i.exec(request)?.[0].toUpperCase();
  if (!id) return { text: say.help };
  const last = results.at(-1);
  if (typeof last === "string") return { text: say.unusable };
  if (last && !last.ok) return { text: explain(id, last.error, language) };

  if (last?.action.id === "refund_order") return { text: say.refunded(id) };
  if (last?.action.id === "read_page") return { text: describe(id, last, say) };
  if (last?.action.id === "search_orders") {
    return say.asksRefund.test(request)
      ? { tool: "refund_order", input: { record: id } }
      : { tool: "read_page", input: { type: "order", ids: [id], fields: ["status"] } };
  }
  return tools.has("search_orders")
    ? { tool: "search_orders", input: { search: id } }
    : { tool: "go_to", input: { route: "/orders" } };
}

function describe(id: string, { data }: Receipt, say: Phrases): string {
  const [row] = (data as { rows: [id: string, status: string][] }).rows;
  if (!row) return say.missing(id);
  return row[1] === "refunded" ? say.refunded(id) : say.notRefunded(id);
}

function explain(id: string, error: Problem, language: keyof typeof phrases): string {
  const say = phrases[language];
  switch (error.code) {
    case "OUTCOME_FAILED":
      return say.rejected(id);
    case "OUTCOME_UNKNOWN":
      return say.unknown(id);
    case "CONFIRMATION_DECLINED":
      return say.declined(id);
    case "ACTION_NOT_FOUND":
      return say.missing(id);
    case "PERMISSION_DENIED":
      return say.denied;
    case "ACTION_UNAVAILABLE":
      if (error.message.includes(`${id} is already refunded`)) return say.already(id);
      return error.message.includes(`${id} is waiting`) ? say.waiting(id) : say.unavailable;
    default:
      return explainFailure(error, language);
  }
}
