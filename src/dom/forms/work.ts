import { controlsOf } from "../formRules.js";
import { hiddenBy } from "../visibility.js";

const SPINNER = 'progress:not([value]), [role="progressbar"]:not([aria-valuenow])';

/** Whether the text says that something is under way, as "Saving…" does in any language. */
export function isProgressText(text: string): boolean {
  return /(…|\.\.\.)\s*$/.test(text);
}

/** All that makes a form look busy to a person. Only what is new since the submission counts. */
export function signsOfWork(form: HTMLFormElement): object[] {
  const spinners = [...form.querySelectorAll(SPINNER)];
  const texts = [...form.querySelectorAll("*")].filter(
    (it) => isProgressText(it.lastChild?.nodeValue ?? "") && !it.matches("textarea, option"),
  );
  // jsdom has no animations.
  const endless = (form.getAnimations?.({ subtree: true }) ?? []).filter(
    ({ effect }) => effect?.getTiming().iterations === Infinity,
  );
  const fields = controlsOf(form, "input:not([type=hidden]), select, textarea");
  const isLocked = fields.length > 0 && fields.every((it) => it.matches(":disabled"));
  return [
    ...[...spinners, ...texts].filter((it) => !hiddenBy(it)),
    ...endless,
    ...(isLocked ? [form] : []),
  ];
}
