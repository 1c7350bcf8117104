const BETWEEN_HAN = /\p{Script=Han} \p{Script=Han}/u;

/** Joins the parts of a sentence with spaces, but for none between two Chinese characters. */
export function phrase(...parts: string[]): string {
  return parts.reduce((text, part) =>
    BETWEEN_HAN.test(`${text.at(-1)} ${part[0]}`) ? text + part : `${text} ${part}`,
  );
}
