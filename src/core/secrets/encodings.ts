export type Span = [start: number, end: number];

// Enough for JSON inside JSON inside a URL inside JSON.
const MAX_LAYERS = 4;

/** How a value is escaped on its way into a URL or into JSON, and how to read one escape. */
const ENCODINGS: [escape: RegExp, decode: (escape: string) => string][] = [
  [/%[\da-f]{2}(?:%[89ab][\da-f])*/gi, percentDecode],
  [/\\(?:u[\da-fA-F]{4}|[\\"/bfnrt])/g, (escape) => JSON.parse(`"${escape}"`) as string],
];

/**
 * The places in `text` where `find` finds something, in the text itself or under any layers of
 * escapes. Decoding the text covers every encoder, where a list of encoded secrets would miss some.
 */
export function findDecoded(
  text: string,
  find: (text: string) => Span[],
  layers = MAX_LAYERS,
): Span[] {
  const underEscapes = ENCODINGS.flatMap(([escape, decode]) => {
    const decoded = layers > 0 ? text.replace(escape, decode) : text;
    const spans = decoded === text ? [] : findDecoded(decoded, find, layers - 1);
    if (spans.length === 0) return [];

    // Where each character of the decoded text starts in `text`.
    const origins: number[] = [];
    let position = 0;
    for (const { 0: match, index } of text.matchAll(escape)) {
      while (position < index) origins.push(position++);
      for (let left = decode(match).length; left > 0; left--) origins.push(index);
      position += match.length;
    }
    while (position <= text.length) origins.push(position++);
    return spans.map((span) => span.map((at) => origins[at]) as Span);
  });
  return find(text).concat(underEscapes);
}

/** The ways in which a value may read once it has been tidied, or has passed through a URL. */
export function formsOf(value: string): string[] {
  const forms = [value, value.trim()].flatMap((form) => [
    form,
    form.toLowerCase(),
    form.toUpperCase(),
    asUrlParserLeavesIt(form),
  ]);
  // A code that the app turns into a number loses its leading zeros.
  if (/^0+[1-9]\d\d+$/.test(value)) forms.push(value.replace(/^0+/, ""));
  return [...new Set(forms.map(normalize))];
}

/** A URL writes a space as +, and replaces half of a surrogate pair. The length stays the same. */
export function normalize(text: string): string {
  return text.replaceAll("+", " ").replace(/\p{Surrogate}/gu, "\uFFFD");
}

/** `new URL` drops tabs and line breaks, and does not escape a %, so what follows one reads as an escape. */
function asUrlParserLeavesIt(text: string): string {
  return text.replace(/[\t\n\r]/g, "").replace(/(?:%[\da-f]{2})+/gi, percentDecode);
}

function percentDecode(escape: string): string {
  try {
    return decodeURIComponent(escape);
  } catch {
    return escape;
  }
}
