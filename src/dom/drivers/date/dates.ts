export type DatePart = "year" | "month" | "day";
export type DateParts = Record<DatePart, number>;

const ISO_DATE = /^(\d{4})-(\d\d)-(\d\d)$/;

export function parseIsoDate(text: string): DateParts | undefined {
  const [, year, month, day] = ISO_DATE.exec(text)?.map(Number) ?? [];
  return year === undefined ? undefined : { year, month: month ?? 0, day: day ?? 0 };
}

export function isRealDate({ year, month, day }: DateParts): boolean {
  const date = new Date(Date.UTC(2000, 0, 1));
  date.setUTCFullYear(year, month - 1, day);
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
}

export function pad(part: DatePart, number: number): string {
  return String(number).padStart(part === "year" ? 4 : 2, "0");
}
