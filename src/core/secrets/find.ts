import type { Span } from "./encodings.js";

// A shorter secret is masked only as a whole word; "1" would otherwise blot out every "t1".
const MIN_SUBSTRING = 4;
// Fewer digits in groups are as likely a date or a score.
const MIN_GROUPED = 6;
/** A shorter secret can be part of other text by chance, as the PIN "1234" is of "order-1234". */
export const MIN_UNIQUE = 8;
const MAX_TRACES = 100;
const AMOUNT = /^[-\p{Sc} ]*\d[\d,.]*$/u;

export interface Secret {
  forms: string[];
  /** For a code or a number, its characters without separators. */
  core: string | undefined;
  isNumber: boolean;
  /** Texts that were on the page first, and so contain the secret only by chance. */
  namesakes: string[];
  /** For a short secret, the values that had it by chance, and the fields that held them. */
  before: { texts: Set<string>; fields: Set<string> };
  /** For a short secret, the texts and the fields in which its call put it. */
  traces: { texts: Set<string>; fields: Set<string> };
  /** The calls that brought it, while they are live or give out a late result. */
  carriers: Set<object>;
}

/** What is known of a text besides its characters. */
export interface Place {
  /** The name that it stands under, or "" if it has none. */
  field: string;
  isNumber: boolean;
  /** A `cell` is one that a query compares. `written` is new on the page since a call began. */
  kind: "cell" | "written" | undefined;
}

/**
 * Where `text` holds the secret in this form. A value of eight characters or more is masked wherever
 * it occurs, except in an action's description that was on the page before it. A shorter one is masked:
 *
 * - In all that its own call gives out, except in an id that was on the page before. Up to three
 *   characters, it must be a whole word.
 * - Elsewhere, in the texts and fields where the call put it, and in a field with the param's name.
 * - From four characters on, also as a whole word in a new text that is no id, and as the whole value
 *   of a field that did not hold it before, if both are text or both are numbers.
 */
export function findSecret(secret: Secret, form: string, text: string, place: Place): Span[] {
  const { forms, core = form, namesakes, before, traces, carriers } = secret;
  const { field, kind } = place;
  if (!text.includes(form) || (field === "id" && namesakes.includes(text))) return [];
  const isRegrouped = !forms.includes(form);
  const size = isRegrouped ? core.length : form.length;
  const isShort = size < MIN_UNIQUE;
  const isTiny = size < (form.length > size ? MIN_GROUPED : MIN_SUBSTRING);
  const isBare = text === form || AMOUNT.test(text);
  const isLikely = text === form && place.isNumber === secret.isNumber && !before.fields.has(field);
  const isOwn = carriers.size > 0 && kind !== "cell";

  const isUntraced = isShort && !isOwn && ![...traces.texts].some((it) => text.includes(it));
  if (isUntraced && !(isBare && traces.fields.has(field))) {
    if (isTiny || field === "id" || (isBare ? !isLikely : before.texts.has(text))) return [];
  }

  const spared = namesakes.flatMap((it) => (forms.includes(it) ? [] : spansOf(it, text, true)));
  const spans = spansOf(form, text, isTiny || isUntraced || (isShort && isRegrouped)).filter(
    ([start, end]) => !spared.some(([from, to]) => from <= start && end <= to),
  );
  if (!isShort || !isOwn || spans.length === 0) return spans;
  if (text === form) {
    if (kind === "written" || isLikely) traces.fields.add(field).add("");
  } else if (!place.isNumber && !before.texts.has(text) && traces.texts.size < MAX_TRACES) {
    traces.texts.add(text);
  }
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
