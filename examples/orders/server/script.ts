import type { Receipt } from "surehand";
import { explainFailure } from "../../chat/failures.ts";
import type { Reply, Script, Turn } from "../../chat/script.ts";

const HELP =
  "I am a scripted model, and know two requests: “Refund ORD-19998” and “What happened to ORD-19998?”";

export const script: Script = {
  system: "You help a support agent find and refund orders. Answer briefly.",
  reply,
};

function reply({ request, results, tools }: Turn): Reply {
  const id = /ORD-\d+/i.exec(request)?.[0].toUpperCase();
  if (!id) return { text: HELP };
  const last = results.at(-1);
  if (typeof last === "string") return { text: "The page could not use my request." };
  if (last && !last.ok) return { text: explain(id, last) };

  if (last?.action.id === "refund_order") return { text: `${id} is refunded.` };
  if (last?.action.id === "read_page") return { text: describe(id, last) };
  if (last?.action.id === "search_orders") {
    return /^\s*(please )?refund\b/i.test(request)
      ? { tool: "refund_order", input: { record: id } }
      : { tool: "read_page", input: { type: "order", ids: [id], fields: ["status"] } };
  }
  return tools.has("search_orders")
    ? { tool: "search_orders", input: { search: id } }
    : { tool: "go_to", input: { route: "/orders" } };
}

function describe(id: string, { data }: Receipt): string {
  const [row] = (data as { rows: [id: string, status: string][] }).rows;
  if (!row) return `There is no order ${id}.`;
  return row[1] === "refunded" ? `${id} is refunded.` : `${id} has not been refunded.`;
}

function explain(id: string, { error }: Receipt & { ok: false }): string {
  switch (error.code) {
    case "OUTCOME_FAILED":
      return `The server did not accept the refund, so ${id} is not refunded. You can ask again.`;
    case "OUTCOME_UNKNOWN":
      return `The server has not answered, so ${id} may still be refunded. I will not send it again.`;
    case "CONFIRMATION_DECLINED":
      return `I did not refund ${id}.`;
    case "ACTION_NOT_FOUND":
      return `There is no order ${id}.`;
    case "PERMISSION_DENIED":
      return "A viewer cannot refund orders.";
    case "ACTION_UNAVAILABLE": {
      // Only the app's own reasons are written for people.
      const reason = /unavailable: ((?:A refund of )?ORD-\d+ .*?\.)/.exec(error.message)?.[1];
      return `I sent nothing. ${reason ?? "If a dialog is open or a refund is still waiting for the server, ask again afterwards."}`;
    }
    default:
      return explainFailure(error);
  }
}
