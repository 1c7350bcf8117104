// The messages that a page shows outside a form. An alert there is as often good news as bad.
import { isPasswordField, isTextField } from "./control.js";
import { readRegions } from "./liveRegions.js";
import { isNewSince, joinProse, type ProseSnapshot, snapshotOf } from "./prose.js";
import { toneOfMessage } from "./tone.js";

// For a toast that has no style. In any other language, such an alert is only quoted in a warning.
const FAILURE =
  /^(error|failed|unable to)\b|could ?n.?.t|not (been )?saved|went wrong|failed\W*$|^(无法|未能)|(失败|出错了?)[。！!]?$/i;
const NO_FAILURES = /\b(0|no|none) (\w+ )?failed/gi;
// Many apps report a deletion in red.
const DELETION = /^\W*(\w+\W+){0,3}(deleted|removed|archived|discarded)( successfully)?\W*$/i;
const NEGATION = /\b(not|no|none|nothing|never|cannot|already|error|failed)\b|n['’]t\b/i;
const SUCCESS = /\b(saved|updated|success(ful(ly)?)?)\b|已保存|已更新|成功/i;

/** The error that last failed a form. If it comes again, the page does not change. */
const lastErrors = new WeakMap<HTMLElement, string>();

export function noteToasts(): ProseSnapshot {
  return snapshotOf(readRegions().flatMap(([, nodes]) => nodes));
}

/** The form's values that would change the sense of a toast which repeats them. */
export function quotableValues(form: HTMLElement): string[] {
  return [...form.querySelectorAll<HTMLOptionElement>("input, textarea, option:checked")]
    .filter((it) => !isPasswordField(it) && (it.matches("option") || isTextField(it)))
    .map(({ text, value }) => (text ?? value).trim())
    .filter((it) => it.includes(" ") || FAILURE.test(it));
}

/**
 * The new messages that look like errors, and those that may be either.
 *
 * @param values What `quotableValues` gave when the form was submitted.
 * @param isAccepted Whether the server has answered with a success, which only an alert's words outweigh.
 */
export function newToasts(
  form: HTMLElement,
  since: ProseSnapshot,
  values: string[],
  isAccepted = false,
): { errors: string[]; doubtful: string[] } {
  const toasts = { errors: [] as string[], doubtful: [] as string[] };
  for (const [region, nodes] of readRegions()) {
    const added = nodes.filter((node) => isNewSince(since, node) && !form.contains(node));
    const text = joinProse(added);
    if (!text) {
      if (lastErrors.get(form) === joinProse(nodes)) toasts.doubtful.push(joinProse(nodes));
      continue;
    }
    const tones = added.map((node) => toneOfMessage(node, region));
    if (tones.includes("green")) continue;
    const words = values.reduce((rest, it) => rest.replaceAll(it, ""), text);
    const isRed = tones.includes("red") && !(DELETION.test(words) && !NEGATION.test(words));
    const saysFailure = FAILURE.test(words.replace(NO_FAILURES, ""));
    const isAlert = region.matches('[role="alert"]');
    if (isRed || (saysFailure && (isAlert || !isAccepted))) {
      toasts.errors.push(text);
      lastErrors.set(form, text);
    } else if (saysFailure || isAlert) toasts.doubtful.push(text);
  }
  return toasts;
}

/** Whether a live region has newly reported a success. Those inside `except` do not count. */
export function hasNewSuccess(since: ProseSnapshot, except?: HTMLElement): boolean {
  return readRegions().some(([region, nodes]) => {
    const added = nodes.filter((node) => isNewSince(since, node) && !except?.contains(node));
    const text = joinProse(added);
    const isGreen = added.some((node) => toneOfMessage(node, region) === "green");
    return isGreen || (SUCCESS.test(text) && !NEGATION.test(text) && !/[未不]/.test(text));
  });
}
