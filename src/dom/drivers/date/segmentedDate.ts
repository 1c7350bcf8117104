import { describeElement } from "../../describe.js";
import type { Field } from "../field.js";
import { notAccepted } from "../refusal.js";
import { pad } from "./dates.js";
import { enterValues } from "./enterSegments.js";
import { numberOf, PARTS, segmentOf, segmentsIn, written } from "./segments.js";
import { valuesFor, valuesNow } from "./segmentValues.js";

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
      const old = valuesFor(element, before && shown()) ?? valuesNow(element);
      if (await enterValues(hand, element, wanted)) {
        return text === "" || shown() === text ? undefined : { shows: shown() };
      }
      const instead = read();
      await enterValues(hand, element, old);
      throw notAccepted(hand, { element, read }, before, instead);
    },
  };
}
