// An error's message is advice for the model. The scripted models tell the person this instead.
import type { Receipt } from "surehand";

type Failure = Extract<Receipt, { ok: false }>;
export type Problem = Pick<Failure["error"], "code" | "message">;

const en = {
  refused:
    "The page could not use that request, so nothing was changed. Please word it another way.",
  missing: "I could not find that, so nothing was changed. Please check that it exists.",
  unavailable:
    "That cannot be done right now, so nothing was changed. If a dialog is open or a change is still being saved, ask again afterwards.",
  denied: "That is not allowed here, so nothing was changed.",
  declined: "You declined, so nothing was changed.",
  unanswered:
    "The prompt was not answered in time, so nothing was changed. Ask again when you are ready.",
  stale:
    "The data changed while the prompt was open, so I stopped. Ask again to see it as it is now.",
  failed: "That did not work. Please check the page before you ask again.",
  rejected: "The change was not saved. You can ask again.",
  unknown:
    "There is no answer yet, so the change may still be saved. Please check the page before you ask again.",
  unseen: "I tried, but did not see the change. Please check the page before you ask again.",
  partial: "Only part of that may have been done. Please check the page before you ask again.",
  stopped: "I stopped before the end. Please check the page before you ask again.",
};

const zh: typeof en = {
  refused: "页面无法处理这个请求，所以没有任何更改。请换一种说法。",
  missing: "没有找到它，所以没有任何更改。请确认它仍然存在。",
  unavailable: "现在无法执行，所以没有任何更改。如果有对话框开着，或更改还在保存，请等结束后再试。",
  denied: "这里不允许这样做，所以没有任何更改。",
  declined: "你拒绝了，所以没有任何更改。",
  unanswered: "确认已超时，所以没有任何更改。准备好后请再说一次。",
  stale: "等待确认时数据变了，所以我没有执行。请再说一次，以查看最新内容。",
  failed: "没有成功。请先查看页面，再决定是否重试。",
  rejected: "更改没有保存。你可以再试一次。",
  unknown: "还没有收到结果，更改仍可能生效。请先查看页面，再决定是否重试。",
  unseen: "我试过了，但没有看到变化。请先查看页面，再决定是否重试。",
  partial: "可能只完成了一部分。请先查看页面，再决定是否重试。",
  stopped: "我中途停止了。请先查看页面，再决定是否重试。",
};

export const failures = { en, zh };

const REASONS = {
  en: (reason: string): string => ` The reason given was: “${reason}”`,
  zh: (reason: string): string => `原因是：“${reason.replace(/\.$/, "")}”。`,
};

const KINDS: Record<Problem["code"], keyof typeof en> = {
  LIMIT_EXCEEDED: "refused",
  CALL_ID_CONFLICT: "refused",
  INVALID_PARAMS: "refused",
  ACTION_NOT_FOUND: "missing",
  ACTION_UNAVAILABLE: "unavailable",
  PERMISSION_DENIED: "denied",
  CONFIRMATION_DECLINED: "declined",
  CONFIRMATION_TIMEOUT: "unanswered",
  APPROVAL_STALE: "stale",
  EXECUTION_FAILED: "failed",
  FORM_INVALID: "rejected",
  OUTCOME_FAILED: "rejected",
  EXECUTION_TIMEOUT: "unknown",
  OUTCOME_UNKNOWN: "unknown",
  EXPECTATION_FAILED: "unseen",
  ROWS_FAILED: "partial",
  STEP_FAILED: "partial",
  CANCELLED: "stopped",
};

/** What happened, and what to do next. */
export function explainFailure({ code }: Problem, language: keyof typeof failures = "en"): string {
  return failures[language][KINDS[code]];
}

/** The same, with the reason if the app or its server gave one. */
export function explainWithReason(
  problem: Problem,
  language: keyof typeof failures = "en",
): string {
  const given =
    /^The action (?:threw|ran, but its change was rejected): (.+?) (?:Do not report|The same call|This may be temporary)/s;
  const reason = given.exec(problem.message)?.[1];
  return explainFailure(problem, language) + (reason ? REASONS[language](reason) : "");
}
