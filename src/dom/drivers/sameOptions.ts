/** Numbers the texts that repeat, as "Work (1)" and "Work (2)", so that a caller can choose one. */
export function numberRepeats(texts: string[]): string[] {
  const totals = new Map<string, number>();
  const ranks = texts.map((text) => totals.set(text, (totals.get(text) ?? 0) + 1).get(text));
  return texts.map((text, at) =>
    text && totals.get(text) !== 1 ? `${text} (${ranks[at]})` : text,
  );
}

export function withoutNumber(text: string): string {
  return text.replace(/ \(\d+\)$/, "");
}
