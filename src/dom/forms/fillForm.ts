import { type Args, debouncesTimeout, messageOf, sameJson } from "../../core/host.js";
import { describeElement } from "../describe.js";
import { awaitDebounce } from "../drivers/debounce.js";
import { type Field, type FieldValue, type Formatted, UNREAD } from "../drivers/field.js";
import { quote } from "../drivers/refusal.js";
import { isFormatOf } from "../drivers/sameText.js";
import { setField } from "../drivers/setField.js";
import { createHand, type Run } from "../primitives/hand.js";
import { findObstacle } from "../rules/obstacle.js";
import { checkOverwrite, enterAs } from "../unsaved/agent.js";
import { committed, until } from "../waiting.js";
import { findField, type FormField } from "./formFields.js";
import { optionProblem, toFieldValue, valueProblem } from "./formParams.js";
import { enterCode, isWholeCode } from "./selfSubmit.js";
import type { SubmitOptions } from "./submission.js";

export interface Filling {
  form: HTMLFormElement;
  /** The fields that the form shows now. */
  fields: () => FormField[];
  sensitive: readonly string[];
  run: Run;
  /** How long a field may take to appear, to be enabled or to get its options, in milliseconds. */
  patience: number;
  /** What is needed to follow a submission that a code field makes by itself. */
  submission: Omit<SubmitOptions, "origin" | "form">;
}

interface Filled {
  /** What the fields show that formatted their value. */
  shows: Record<string, string | null>;
  /** It is there if the form has submitted itself. `unset` names the params that came too late. */
  submitted?: { awaitAnswer: () => Promise<void> | undefined; unset: string[] };
}

/**
 * Sets the given fields in document order. A code comes last, since it may submit the form.
 *
 * @throws unless every field still holds its value at the end.
 */
export async function fillForm(filling: Filling, args: Args): Promise<Filled> {
  const { form, fields, run, patience } = filling;
  const pending = new Set(Object.keys(args));
  const held = new Map<string, FieldValue>();
  const shows: [name: string, text: string | null][] = [];

  const debounces = shareDebounces(filling);

  function next(): [given: string, owner: FormField] | undefined {
    const shown = fields().filter((it) => !it.isPrivate);
    const names = new Map([...pending].map((name) => [findField(shown, name), name]));
    const given = shown.filter((it) => names.has(it));
    const valueOf = (it: FormField): unknown => args[names.get(it) as string];
    const [first] = given;
    const owner =
      first && isWholeCode(first.field, valueOf(first))
        ? (given.find(
            (it) => !isWholeCode(it.field, valueOf(it)) && !whyNot(it, valueOf(it), true),
          ) ?? first)
        : first;
    return owner && [names.get(owner) as string, owner];
  }

  function valueFor(control: HTMLElement): unknown {
    const shown = fields().filter((it) => !it.isPrivate);
    const name = [...pending].find((it) => findField(shown, it)?.field.element === control);
    return name && args[name];
  }

  while (pending.size > 0) {
    let found: ReturnType<typeof next>;
    const isReady = (): boolean =>
      (found = next()) !== undefined && !whyNot(found[1], args[found[0]], true);
    await until(isReady, form, patience, run.signal);
    if (!found) throw new Error(`The form has no field named ${quote([...pending])}`);

    const [given, owner] = found;
    const { name, field } = owner;
    const isSecret = filling.sensitive.includes(name);
    try {
      const problem = whyNot(owner, args[given], isSecret);
      if (problem) throw new Error(problem);
      if (isSecret && given !== name) throw new Error(`name it "${name}"`);
      const value = toFieldValue(field, args[given]);
      checkOverwrite(run.author, form, field.element, args[given]);
      const enter = (own: Run): Promise<Formatted> =>
        enterAs(run.author, form, field.element, value, async () =>
          sameJson(field.read(), value)
            ? undefined
            : setForGood(field, value, {
                ...own,
                isSecret,
                movesOn: true,
                valueFor,
                waitsLater: debounces.waitsLater,
              }),
        );
      if (isWholeCode(field, value)) await debounces.wait();
      const entered = isWholeCode(field, value)
        ? await enterCode({ ...filling.submission, form }, field, value, enter)
        : { result: await enter(run) };
      if ("awaitAnswer" in entered) {
        pending.delete(given);
        return { shows: Object.fromEntries(shows), submitted: { ...entered, unset: [...pending] } };
      }
      if (entered.result) shows.push([name, entered.result.shows]);
    } catch (cause) {
      throw new Error(`"${name}" could not be set: ${messageOf(cause)}`, { cause });
    }
    pending.delete(given);
    held.set(name, field.read());
  }

  await debounces.wait();
  if (held.size > 0) await confirmValues(filling, held);
  return { shows: Object.fromEntries(shows) };
}

/** A timer that each edit starts, such as that of an autosave, must not use up a long form's time. */
function shareDebounces({ form, run, submission }: Filling): {
  waitsLater: (delay: number) => boolean;
  wait: () => Promise<void>;
} {
  let total = 0;
  const owed: number[] = [];
  return {
    waitsLater(delay) {
      const isTooLong = (total += delay) > debouncesTimeout(submission.timeouts);
      if (isTooLong) owed.push(delay);
      return isTooLong;
    },
    async wait() {
      if (owed.length === 0) return;
      const hand = createHand(form, "fill", run);
      await awaitDebounce(hand, Math.max(...owed.splice(0))).finally(() =>
        hand.focus.finish(false),
      );
    },
  };
}

/** A form that is submitted with a draft in it would send the old value. */
async function setForGood(field: Field, value: FieldValue, run: Run): Promise<Formatted> {
  const formatted = await setField(field, value, run);
  if (!formatted?.note || formatted === UNREAD) return formatted;
  throw new Error(formatted.note);
}

function whyNot({ field }: FormField, value: unknown, isSecret: boolean): string | undefined {
  const problem = valueProblem(field, value, isSecret) ?? optionProblem(field, value);
  if (problem || sameJson(field.read(), toFieldValue(field, value))) return problem;
  // A styled checkbox is hidden behind its label, and `formFields` has dropped what is read-only.
  const isStyled = field.element.matches('input:is([type="checkbox"], [type="radio"])');
  const surface =
    isStyled && !field.element.matches(":disabled") ? field.element.parentElement : null;
  return findObstacle(surface ?? field.element, "hover", describeElement);
}

/** A field may change its value when it loses the focus, or when a later field is set. */
async function confirmValues(
  { form, fields, sensitive, run }: Filling,
  held: Map<string, FieldValue>,
): Promise<void> {
  const { focus } = createHand(form, "fill", run);
  try {
    focus.moveTo(undefined);
  } finally {
    focus.finish(true);
  }
  await committed(run.ui, run.signal);

  for (const { name, field } of fields()) {
    const [then, now] = [held.get(name), field.read()];
    if (then === undefined || sameJson(then, now)) continue;
    if (typeof then === "string" && typeof now === "string" && isFormatOf(now, then)) continue;
    const shown = sensitive.includes(name) ? "" : `, and now shows ${quote(now)}`;
    throw new Error(`"${name}" did not keep its value${shown}`);
  }
}
