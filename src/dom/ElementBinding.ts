import {
  type AnyAction,
  type Args,
  type ElementInfo,
  type ElementPort,
  type FormUse,
  type Host,
  type Lineage,
  type ParamWords,
  type Press,
  propertiesOf,
  schemaOfParams,
  type Submitting,
  type UiPort,
} from "../core/host.js";
import type { Fidelity, Timeouts } from "../core/index.js";
import { type ElementPrimitive, isPasswordField, notePasswordFields } from "./control.js";
import { describeElement } from "./describe.js";
import type { Field } from "./drivers/field.js";
import { fieldFor } from "./drivers/fields.js";
import { hasPolicy } from "./drivers/refusal.js";
import { type Control, findControl, inferPrimitive } from "./findControl.js";
import { followComposition } from "./focus/composition.js";
import { defaultButtonOf, formOf } from "./formRules.js";
import { labelTextOf } from "./forms/fieldNames.js";
import { readLooseWithDrivers, readWithDrivers } from "./forms/formReader.js";
import { enterCode, isWholeCode } from "./forms/selfSubmit.js";
import { followSubmission } from "./forms/submission.js";
import { flash, highlight } from "./highlight.js";
import { wordsOfField } from "./paramWords.js";
import type { Run } from "./primitives/hand.js";
import { heedingHandlers } from "./primitives/handlerErrors.js";
import { interact } from "./primitives/interact.js";
import { parseKey } from "./primitives/keys.js";
import { ARGUMENT, paramsOf } from "./primitives/params.js";
import { setsValue, setValue } from "./primitives/setValue.js";
import { wouldSubmit } from "./primitives/submit.js";
import { findMismatch, findObstacle } from "./rules/obstacle.js";
import { OBSTACLES } from "./rules/obstacleWords.js";
import { reach } from "./rules/reach.js";
import { scopeAround } from "./scopes.js";
import { isElement } from "./tree.js";
import { enterAs, gestureAs, notePress } from "./unsaved/agent.js";

/** What an element tool adds to a declaration. */
export interface ElementOptions<Primitive extends ElementPrimitive = ElementPrimitive> {
  /** Inferred from the element when left out. */
  action?: Primitive;
  /** A selector for the control inside the element. */
  target?: string;
  /** Overrides the fidelity that follows from the element. */
  fidelity?: Fidelity;
}

const PRIMITIVES: unknown[] = [
  undefined,
  "click",
  "fill",
  "select",
  "press",
  "hover",
  "submit",
  "check",
];

/** Some components give a ref a proxy of their element, or an object that holds it. */
function elementIn(given: object): HTMLElement | null {
  const element = isElement(given) ? given : Object.values(given).find(isElement);
  return element?.closest<HTMLElement>("*") ?? null;
}

/** Ties one declaration to its element. A class, since a table makes one for each row. */
export class ElementBinding implements ElementPort {
  host: HTMLElement | null = null;
  options: ElementOptions &
    Pick<AnyAction, "id" | "desc" | "run" | "params" | "sensitive" | "expect" | "handoff" | "kind">;
  readonly core: Host;
  /** A handler may submit any form, which shows only once it has done so. */
  #submitted: { form: HTMLFormElement; key: unknown } | undefined;

  constructor(core: Host, options: ElementBinding["options"]) {
    this.core = core;
    this.options = options;
  }

  readonly ref = (given: HTMLElement | null): void => {
    const element = given && elementIn(given);
    this.host = element;
    if (element) {
      notePasswordFields(element);
      followComposition(element.ownerDocument);
      const form = formOf(element) ?? element.querySelector("form");
      if (form) readWithDrivers(this.core, form);
      else readLooseWithDrivers(this.core, element.ownerDocument);
    }
    this.core.notify();
  };

  update(options: ElementBinding["options"]): void {
    this.options = options;
  }

  complete(declared: AnyAction): AnyAction {
    if (declared.handoff) return declared;
    const element = this.#control()?.element;
    const primitive = this.#primitive(element);
    const hidesValue = (): boolean => !!declared.sensitive?.length || hasPolicy(this.core);
    const params = declared.params ?? paramsOf(primitive, element, hidesValue);
    const typed = ARGUMENT[primitive];
    const isSecret =
      typed !== undefined &&
      element &&
      isPasswordField(element) &&
      typed in propertiesOf(schemaOfParams(params));
    return { ...declared, params, sensitive: declared.sensitive ?? (isSecret ? [typed] : []) };
  }

  describe(): ElementInfo {
    const control = this.#control();
    const scope = control && scopeAround(this.core, control.element);
    const { fidelity, run } = this.options;
    return {
      primitive: this.#primitive(control?.element),
      fidelity: fidelity ?? (run ? "high" : (control?.fidelity ?? "low")),
      ...(control && { target: describeElement(control.element) }),
      ...(scope && { scope: scope.id }),
    };
  }

  obstacle(isTerse?: boolean, words = OBSTACLES): string | undefined {
    const { action, run, handoff } = this.options;
    if (!PRIMITIVES.includes(action))
      return words.mistake(`Its \`action\` must be one of ${PRIMITIVES.slice(1).join(", ")}`);
    const control = this.#control();
    if (!control) return words.notRendered("element");
    const { element, problem } = control;
    const primitive = this.#primitive(element);
    return (
      problem?.(words) ??
      findObstacle(element, primitive, isTerse ? () => "" : describeElement, words) ??
      (run || handoff ? undefined : findMismatch(element, primitive, words))
    );
  }

  paramWords(): Record<string, ParamWords> {
    const element = this.#control()?.element;
    const primitive = this.#primitive(element);
    const [name, field] = [
      ARGUMENT[primitive],
      element && setsValue(primitive) && fieldFor(element, primitive),
    ];
    return name && field ? { [name]: wordsOfField(labelTextOf(field.element), field) } : {};
  }

  reach(): string | undefined {
    const control = this.#control();
    return control && reach(control.element);
  }

  interact(
    args: Args,
    signal: AbortSignal,
    ui: UiPort | undefined,
    timeouts: Timeouts,
    warn: (warning: string) => void,
    lineage: Lineage,
    submitting: Submitting,
  ): unknown {
    const element = this.#control()?.element;
    if (!element) throw new Error("The element is detached");
    const primitive = this.#primitive(element);
    const author = {
      lineage,
      onSubmit: (form: HTMLFormElement) => void (this.#submitted = { form, key: args["key"] }),
    };
    const form = primitive === "hover" ? undefined : formOf(element);
    const run = { ui, signal, author };
    const submission = {
      host: this.core,
      run,
      submitting,
      timeouts,
      hasExpect: this.options.expect !== undefined,
      warn: this.options.kind === "read" ? undefined : warn,
    };
    if (!setsValue(primitive)) {
      const press = this.pressOf(args);
      const gesture = (): void => {
        if (press) notePress(author, press);
        heedingHandlers(() => interact(element, primitive, args, run));
      };
      if (!form) return gesture();
      const origin = (primitive === "submit" && defaultButtonOf(form, element)) || element;
      return followSubmission({ ...submission, form, origin }, () =>
        gestureAs(author, form, element, gesture),
      );
    }
    const findField = (): Field | undefined => {
      const control = this.#control();
      return control && fieldFor(control.element, primitive);
    };
    // A formatted secret would get past the masking, which looks for the argument as it was sent.
    const isSecret = (this.options.sensitive?.length ?? 0) > 0;
    const set = (own: Run): Promise<unknown> =>
      setValue(findField, primitive, args, { ...own, isSecret });
    const [field, value] = [findField(), args[ARGUMENT[primitive] ?? ""]];
    const enter = (own: Run): Promise<unknown> =>
      enterAs(author, form ?? element, element, value, () => set(own));
    if (!form || !field || !isWholeCode(field, value)) return enter(run);
    return enterCode({ ...submission, form }, field, String(value), enter).then((entered) =>
      "result" in entered ? entered.result : entered.awaitAnswer(),
    );
  }

  formUse(args: Args): FormUse | undefined {
    const element = this.#control()?.element;
    if (!element || this.options.handoff) return undefined;
    const primitive = this.#primitive(element);
    const value = args[ARGUMENT[primitive] ?? ""];
    const sets: FormUse["sets"] = setsValue(primitive) ? [[element, value]] : [];
    const submitted = this.#submitted;
    if (submitted?.form.isConnected && submitted.key === args["key"])
      return { form: submitted.form, submits: true, sets };
    const form = formOf(element);
    const submits = form !== undefined && wouldSubmit(element, primitive, args["key"]);
    return submits || sets.length > 0 ? { form: form ?? element, submits, sets } : undefined;
  }

  pressOf(args: Args): Press | undefined {
    const { id, desc, handoff } = this.options;
    const element = this.#control()?.element;
    const primitive = this.#primitive(element);
    if (!element || handoff || (primitive !== "click" && primitive !== "press")) return undefined;
    if (formOf(element) && wouldSubmit(element, primitive, args["key"])) return undefined;
    const key = primitive === "press" ? (parseKey(String(args["key"]))?.key ?? "") : undefined;
    // A description starts with its verb.
    const purpose = `${id.replace(/[_.-]|(?=[A-Z])/g, " ")} ${desc.split(" ", 1).join()}`;
    return { element, key, purpose };
  }

  elementOf(): HTMLElement | undefined {
    return this.#control()?.element;
  }

  controls(): HTMLElement[] {
    const element = this.elementOf();
    if (!element) return [];
    const form = this.#primitive(element) === "submit" && formOf(element);
    return [(form ? defaultButtonOf(form, element) : element) ?? []].flat();
  }

  highlight(): () => void {
    const control = this.#control();
    return control ? highlight(control.element) : () => {};
  }

  flash(): void {
    const control = this.#control();
    if (control) flash(control.element);
  }

  #control(): Control | undefined {
    const { target, action } = this.options;
    return this.host ? findControl(this.host, target, action) : undefined;
  }

  #primitive(element: HTMLElement | undefined): ElementPrimitive {
    return this.options.action ?? (element ? inferPrimitive(element) : "click");
  }
}
