import { clip } from "../core/host.js";

/** Shortens `text` to the part where it begins to differ from `other`, so that the two never look alike. */
export function excerpt(text: string, other: string, limit: number): string {
  let same = 0;
  while (same < text.length && text[same] === other[same]) same++;
  const lead = same - Math.floor(limit / 4);
  // From the start of a word, in a language that has spaces.
  const start = lead + text.slice(lead, same).indexOf(" ") + 1;
  const isFarIn = text !== other && Math.max(text.length, other.length) > limit && same > limit / 2;
  return clip(isFarIn ? `…${text.slice(start).replace(/^[\uDC00-\uDFFF]/, "")}` : text, limit);
}
