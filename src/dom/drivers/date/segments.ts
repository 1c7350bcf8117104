import { collapse } from "../../describe.js";
import type { DatePart } from "./dates.js";

const SEGMENT = '[role="spinbutton"]:not(input)';
/** The year and the month decide which days exist, so they are entered first. */
export const PARTS: DatePart[] = ["year", "month", "day"];

export function segmentsIn(group: Element): HTMLElement[] {
  return [...group.querySelectorAll<HTMLElement>(SEGMENT)];
}

/** A group of spin buttons that make up one date or time. */
export function isSegmented(element: Element): boolean {
  if (!element.matches('[role="group"]')) return false;
  const segments = segmentsIn(element);
  return segments.length > 1 && segments.every((it) => it.closest('[role="group"]') === element);
}

export function groupOfSegment(element: Element): HTMLElement | undefined {
  const group = element.closest(SEGMENT)?.closest<HTMLElement>('[role="group"]');
  return group && isSegmented(group) ? group : undefined;
}

/** A segment's label is in the app's language, so it is recognised by its range. */
export function segmentOf(group: Element, part: DatePart): HTMLElement | undefined {
  const [from, to] = { year: [1000, Infinity], month: [12, 12], day: [28, 31] }[part] as [
    number,
    number,
  ];
  return segmentsIn(group).find((segment) => {
    const max = Number(segment.getAttribute("aria-valuemax"));
    return max >= from && max <= to;
  });
}

export function numberOf(segment: Element | undefined): number | undefined {
  const now = segment?.getAttribute("aria-valuenow");
  return now ? Number(now) : undefined;
}

/** The segments and the separators between them, with `textOf` for each segment. */
export function written(group: Element, textOf: (segment: HTMLElement) => string): string {
  const segments = segmentsIn(group);
  const between = group.ownerDocument.createRange();
  const pieces = segments.map((segment, index) => {
    const next = segments[index + 1];
    if (!next) return textOf(segment);
    between.setStartAfter(segment);
    between.setEndBefore(next);
    return textOf(segment) + between.toString();
  });
  return collapse(pieces.join("").replace(/\p{Cf}/gu, ""));
}
