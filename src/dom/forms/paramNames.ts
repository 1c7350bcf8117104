import { isSameName, givenNameOf, idOf, paramNameOf } from "./fieldNames.js";

export interface Labelled {
  element: HTMLElement;
  label: string;
}

/** A name that was given out, and what was known of its control. */
interface Holder extends Labelled {
  name: string;
  given: string | undefined;
  /** What tells the control from the others when its element is replaced. It may be empty. */
  identity: string;
}

/**
 * Names one form's params, and remembers the names. A name stays with its control while others
 * appear, vanish or change places, and it passes to no other control when its own has gone.
 */
export class ParamNames {
  #holders: Holder[] = [];

  /** @param chosen The names that the declaration gives, each with what it says of its control. */
  assign(controls: Labelled[], chosen: Record<string, string> = {}): string[] {
    const own = new Map(
      Object.entries(chosen).map(([name, wanted]) => [controlsMeant(controls, wanted)[0], name]),
    );
    const others = controls.filter((it) => !own.has(it));
    const reserved = (name: string): boolean => Object.hasOwn(chosen, name);
    this.#holders = this.#holders.filter(({ name }) => !reserved(name));

    const held = new Map(others.map((it) => [it, this.#holders.find((at) => isHeldBy(at, it))]));
    const kept = new Set(held.values());
    const free = this.#holders.filter((it) => !kept.has(it));
    const fresh = others.filter((it) => !held.get(it)).map((it) => [it, holderFor(it)] as const);
    const newcomers = fresh.map(([, holder]) => holder);

    for (const [control, holder] of fresh) {
      const earlier = this.#predecessorOf(holder, newcomers, free);
      const isTaken = (name: string): boolean =>
        reserved(name) || this.#holders.some((it) => it.name === name);
      const base = holder.name;
      if (earlier) holder.name = earlier.name;
      else for (let count = 2; isTaken(holder.name); count++) holder.name = `${base}_${count}`;
      if (earlier) this.#holders[this.#holders.indexOf(earlier)] = holder;
      else this.#holders.push(holder);
      held.set(control, holder);
    }
    return controls.map((it) => own.get(it) ?? (held.get(it) as Holder).name);
  }

  /** Whether this name was given out, so that it means one control even while that is away. */
  has(name: string): boolean {
    return this.#holders.some((it) => isSameName(it.name, name));
  }

  /** The holder whose control this one is, rendered again. Look-alikes must all come back together. */
  #predecessorOf(holder: Holder, newcomers: Holder[], free: Holder[]): Holder | undefined {
    const sameGiven = (it: Holder): boolean => it.given === holder.given;
    const sameIdentity = (it: Holder): boolean => it.identity === holder.identity;
    const [gone, come] = [free.filter(sameIdentity), newcomers.filter(sameIdentity)];
    // A control with nothing to know it by is taken for an earlier one only if the whole form is new.
    const isKnown = holder.identity !== "" || free.length === this.#holders.length;
    if (gone.length === come.length && isKnown) return gone[come.indexOf(holder)];
    // A `name` that only one control has is the app's own word for it, whatever its label says now.
    const isOnly = this.#holders.filter(sameGiven).length === 1;
    if (holder.given === undefined || !isOnly || newcomers.filter(sameGiven).length > 1) return;
    return free.find((it) => sameGiven(it) && this.#holders.includes(it));
  }
}

function holderFor({ element, label }: Labelled): Holder {
  const given = givenNameOf(element);
  const legend = element.closest("fieldset")?.querySelector("legend")?.textContent;
  const parts = [given, label, idOf(element)];
  const identity = parts.some(Boolean) ? JSON.stringify([...parts, legend]) : "";
  return { element, label, given, identity, name: paramNameOf(element, label) };
}

/** React reuses an element for another control. A counter or an error in a label makes no other control. */
function isHeldBy(holder: Holder, { element, label }: Labelled): boolean {
  if (holder.element !== element || holder.given !== givenNameOf(element)) return false;
  const [then = "", now = ""] = [holder.label, label].map((it) => it.replace(/\d+/g, ""));
  const isExtended = then !== "" && now !== "" && (then.startsWith(now) || now.startsWith(then));
  return holder.given !== undefined || then === now || isExtended;
}

/** The controls with this name, id or label. Failing that, those that this selector matches or surrounds. */
export function controlsMeant<Control extends Labelled>(
  controls: Control[],
  wanted: string,
): Control[] {
  const tests = [
    ({ element }: Labelled) => givenNameOf(element) === wanted || element.id === wanted,
    ({ element }: Labelled) => wanted.startsWith("#") && element.id === wanted.slice(1),
    ({ label }: Labelled) => !/^[#.[]/.test(wanted) && isSameName(label, wanted),
    ({ element }: Labelled) => isSelector(wanted, element) && element.closest(wanted) !== null,
  ];
  return tests.map((test) => controls.filter(test)).find((found) => found.length > 0) ?? [];
}

function isSelector(text: string, element: Element): boolean {
  try {
    element.matches(text);
    return true;
  } catch {
    return false;
  }
}
