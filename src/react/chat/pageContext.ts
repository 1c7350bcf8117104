import { type Access, hostOf, noAccess, readPage, withholdNews } from "../../core/host.js";
import type { Executor, JsonObject, Receipt } from "../../core/index.js";
import { ON_DATA, ON_GAPS, ON_RECEIPTS, ON_SECTIONS, pageBlock } from "../../instructions.js";
import { CALLER, stoppedCalls } from "./unanswered.js";

const MAX_TOLD = 10;

/** The executors whose async policy is being asked. assistant-ui reads the context many times in a row. */
const asking = new WeakSet<Executor>();

/** The instructions for the model, and the page as it is now, without what the policy withholds. */
export function pageContext(executor: Executor, pageLimit: number): string {
  const { page } = hostOf(executor);
  const { access, isAnswered } = accessNow(executor);
  // An async policy has allowed nothing yet, and an overview would call the whole page withheld.
  const hasOverview = pageLimit > 0 && isAnswered;

  const news = Object.entries({
    late: executor
      .calls()
      .flatMap(({ caller, callId, receipt, late }) =>
        caller === CALLER && receipt && late ? { ...nameOf(callId, receipt), ...late } : [],
      ),
    stopped: stoppedCalls(executor).map(({ callId, receipt }) => ({
      ...nameOf(callId, receipt),
      ok: receipt.ok,
      ...(receipt.error && { message: receipt.error.message }),
    })),
  }).filter(([, entries]) => entries.length > 0);

  const view = {
    ...(hasOverview ? readPage(page, {}, pageLimit, access) : { overview: "Call read_page" }),
    ...Object.fromEntries(
      news.map(([section, all]) => [
        section,
        all.slice(-MAX_TOLD).map((it) => withholdNews(page, it, access)),
      ]),
    ),
  };
  // The instructions come first and never change, so that a provider can cache them.
  return `You can operate the web page that the person has open, through its tools.

${ON_RECEIPTS}

page_data below describes the page as it is now. ${ON_SECTIONS} "stopped" lists calls that had begun to run when the person stopped them: they may have had an effect, whatever their results say. ${ON_GAPS}

${ON_DATA}

${pageBlock("page_data", view)}`;
}

function accessNow(executor: Executor): { access: Access | undefined; isAnswered: boolean } {
  const host = hostOf(executor);
  if (asking.has(executor)) return { access: noAccess(host.page), isAnswered: false };
  const inquiry = host.askAccess(CALLER);
  if (inquiry?.answered) {
    asking.add(executor);
    void inquiry.answered.then(() => asking.delete(executor));
  }
  return { access: inquiry?.access(), isAnswered: !inquiry?.answered };
}

function nameOf(callId: string, { action: { id, record } }: Receipt): JsonObject {
  return { callId, action: id, ...(record !== undefined && { record }) };
}
