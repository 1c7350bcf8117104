import type { Span } from "./encodings.js";

// A shorter secret is masked only as a whole word; "1" would otherwise blot out every "t1".
const MIN_SUBSTRING = 4;
/** A shorter secret can be part of other text by chance, as the PIN "1234" is of "order-1234". */
export const MIN_UNIQUE = 8;
const MAX_TRACES = 100;

export interface Secret {
  forms: string[];
  /** Texts that were on the page first, and so contain the secret only by chance. */
  namesakes: string[];
  /** For a short secret, the texts in which it was found during its call. */
  traces: Set<string>;
  /** The call that brought it, until that call has ended. */
  carrier: object | undefined;
}

/**
 * Where `text` holds the secret in this form. `isId` says that the text is the id of a record.
 *
 * - In its own call, a value of up to three characters is masked only as a whole word, and one of
 *   up to seven is not masked in an id that was on the page before it.
 * - After its call, a value of up to seven characters is masked in the texts that the call returned
 *   or added to the page. From four characters on, it is also masked wherever it is a whole word
 *   outside an id, even if that is an unrelated value.
 * - No value is masked in an action's description that was on the page before it.
 */
export function findSecret(secret: Secret, form: string, text: string, isId: boolean): Span[] {
  const { forms, namesakes, traces, carrier } = secret;
  if (!text.includes(form) || (isId && namesakes.includes(text))) return [];
  const isShort = form.length < MIN_UNIQUE;
  const isTiny = form.length < MIN_SUBSTRING;

  // After its call, a short secret is sought where the app put it, and otherwise only as a word.
  const isTraced = (trace: string): boolean =>
    trace === text || (trace !== form && text.includes(trace));
  const isUnrelated = isShort && !carrier && ![...traces].some(isTraced);
  if (isUnrelated && (isTiny || isId)) return [];

  const spared = namesakes.flatMap((it) => (forms.includes(it) ? [] : spansOf(it, text, true)));
  const spans = spansOf(form, text, isTiny || isUnrelated).filter(
    ([start, end]) => !spared.some(([from, to]) => from <= start && end <= to),
  );
  if (isShort && carrier && spans.length > 0 && traces.size < MAX_TRACES) traces.add(text);
  return spans;
}

/** A whole word is not joined to another by a hyphen either, as "12" is in "order-12". */
export function spansOf(part: string, text: string, isWholeWord = false): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(part); start >= 0; start = text.indexOf(part, start + 1)) {
    const end = start + part.length;
    const isJoined =
      isWholeWord &&
      (/\w-?$/.test(text.slice(Math.max(0, start - 2), start)) ||
        /^-?\w/.test(text.slice(end, end + 2)));
    if (!isJoined) spans.push([start, end]);
  }
  return spans;
}
