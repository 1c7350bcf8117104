import { type Args, messageOf, sameJson } from "../../core/host.js";
import { describeElement } from "../describe.js";
import { type Field, type FieldValue, type Formatted, UNREAD } from "../drivers/field.js";
import { quote } from "../drivers/refusal.js";
import { isFormatOf } from "../drivers/sameText.js";
import { setField } from "../drivers/setField.js";
import { createHand, type Run } from "../primitives/hand.js";
import { findObstacle } from "../rules/obstacle.js";
import { enterAs } from "../unsaved/agent.js";
import { committed, until } from "../waiting.js";
import { findField, type FormField } from "./formFields.js";
import { optionProblem, toFieldValue, valueProblem } from "./formParams.js";

export interface Filling {
  form: HTMLFormElement;
  /** The fields that the form shows now. */
  fields: () => FormField[];
  sensitive: readonly string[];
  run: Run;
  /** How long a field may take to appear, to be enabled or to get its options, in milliseconds. */
  patience: number;
}

/**
 * Sets the given fields in document order. Returns what those show that formatted their value.
 *
 * @throws unless every field still holds its value at the end.
 */
export async function fillForm(
  filling: Filling,
  args: Args,
): Promise<Record<string, string | null>> {
  const { form, fields, run, patience } = filling;
  const pending = new Set(Object.keys(args));
  const held = new Map<string, FieldValue>();
  const shows: [name: string, text: string | null][] = [];

  function next(): [given: string, owner: FormField] | undefined {
    const shown = fields().filter((it) => !it.isPrivate);
    const names = new Map([...pending].map((name) => [findField(shown, name), name]));
    const owner = shown.find((it) => names.has(it));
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
      const formatted = await enterAs(run.author, form, field.element, value, async () =>
        sameJson(field.read(), value)
          ? undefined
          : setForGood(field, value, { ...run, isSecret, movesOn: true, valueFor }),
      );
      if (formatted) shows.push([name, formatted.shows]);
    } catch (cause) {
      throw new Error(`"${name}" could not be set: ${messageOf(cause)}`, { cause });
    }
    pending.delete(given);
    held.set(name, field.read());
  }

  if (held.size > 0) await confirmValues(filling, held);
  return Object.fromEntries(shows);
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
