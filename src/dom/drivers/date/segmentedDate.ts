import { describeElement } from "../../describe.js";
import { descriptionOf } from "../../forms/errors.js";
import type { Field } from "../field.js";
import { widgetsAround } from "../heldValue.js";
import { notAccepted, quote } from "../refusal.js";
import { pad } from "./dates.js";
import { enterValues } from "./enterSegments.js";
import { isSegmented, numberOf, PARTS, segmentOf, segmentsIn, written } from "./segments.js";
import { type Values, valuesFor, valuesNow } from "./segmentValues.js";

const MARK = '[aria-invalid="true"]';

/** A picker passes a date that is out of its bounds to the app all the same, and only marks it. */
function isMarked(group: Element): boolean {
  return group.matches(MARK) || group.querySelector(MARK) !== null;
}

/** The date fields of the field's form. Outside a form, a range marks both of its ends. */
function datesAround(group: HTMLElement): HTMLElement[] {
  const groups = group.closest("form")?.querySelectorAll<HTMLElement>('[role="group"]');
  return groups ? [...groups].filter(isSegmented) : [group];
}

/** Whether the two are the ends of one component's value, and so are set and put back together. */
function areOneRange(one: HTMLElement, other: HTMLElement): boolean {
  return widgetsAround(one).some(({ props, elements }) => {
    const value = props["value"] ?? props["defaultValue"];
    return (
      Array.isArray(value) && value.length === 2 && elements().some((it) => it.contains(other))
    );
  });
}

function whyInvalid(group: HTMLElement, isSecret: boolean): string {
  const description = isSecret ? "" : descriptionOf(group);
  const hint = description
    ? quote(description)
    : "a date may be out of bounds, or a start after its end";
  return `that made ${describeElement(group)} invalid (${hint})`;
}

function oldValues(group: HTMLElement): Values {
  const isEmpty = segmentsIn(group).every((it) => numberOf(it) === undefined);
  const text = isEmpty ? "" : written(group, (segment) => segment.textContent);
  return valuesFor(group, text) ?? valuesNow(group);
}

/** A date field in which the day, the month and the year are spin buttons. */
export function segmentedDateField(element: HTMLElement): Field {
  const shown = (): string => written(element, (segment) => segment.textContent);
  const isWholeDate = PARTS.every((part) => segmentOf(element, part));
  const isOnlyDate = isWholeDate && segmentsIn(element).length === PARTS.length;

  function read(): string {
    if (segmentsIn(element).every((it) => numberOf(it) === undefined)) return "";
    const numbers = PARTS.map((part) => numberOf(segmentOf(element, part)));
    if (!isOnlyDate || numbers.includes(undefined)) return shown();
    return PARTS.map((part, index) => pad(part, numbers[index] as number)).join("-");
  }

  return {
    kind: isOnlyDate ? "date" : "text",
    element,
    read,
    async set(hand, value) {
      const text = String(value).trim();
      const wanted = valuesFor(element, text);
      if (!wanted) {
        const form = isOnlyDate
          ? "a real date as YYYY-MM-DD, or in the form"
          : "a value in the form";
        throw new Error(`${describeElement(element)} takes ${form} that it shows: "${shown()}"`);
      }
      const before = read();
      const olds = new Map([[element, oldValues(element)]]);
      // One end of a range may make the other invalid, also where the two are separate pickers.
      const dates = datesAround(element);
      const valid = text === "" ? [] : dates.filter((it) => !isMarked(it));
      const marked = (): HTMLElement | undefined => valid.find(isMarked);

      const isShown = await enterValues(hand, element, wanted);
      for (const other of dates) {
        const given = other === element ? undefined : hand.valueFor(other);
        const values = typeof given === "string" && valuesFor(other, given.trim());
        if (!isShown || !values || !(marked() || areOneRange(element, other))) continue;
        olds.set(other, oldValues(other));
        await enterValues(hand, other, values);
      }
      if (isShown && (await hand.sees(() => !marked()))) {
        return text === "" || shown() === text ? undefined : { shows: shown() };
      }
      const [instead, invalid] = [read(), isShown ? marked() : undefined];
      const cause = invalid && whyInvalid(invalid, hand.isSecret);
      for (const [group, old] of [...olds].reverse()) await enterValues(hand, group, old);
      throw notAccepted(hand, { element, read }, before, instead, { cause });
    },
  };
}
