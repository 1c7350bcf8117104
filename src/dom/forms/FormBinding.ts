import {
  type AnyAction,
  type Args,
  type ElementInfo,
  type ElementPort,
  type FormUse,
  type Host,
  type Lineage,
  MASK,
  type ParamWords,
  recordTypeOf,
  rowIdOf,
  type Submitting,
  type UiPort,
} from "../../core/host.js";
import type { JsonObject, Timeouts } from "../../core/index.js";
import { isTag, notePasswordFields } from "../control.js";
import { describeElement } from "../describe.js";
import { hasPolicy } from "../drivers/refusal.js";
import { followComposition } from "../focus/composition.js";
import { defaultButtonOf } from "../formRules.js";
import { flash, highlight } from "../highlight.js";
import { wordsOfField } from "../paramWords.js";
import { findObstacle } from "../rules/obstacle.js";
import { OBSTACLES } from "../rules/obstacleWords.js";
import { reach } from "../rules/reach.js";
import { scopeAround } from "../scopes.js";
import { controlsIn } from "../unsaved/controls.js";
import { forgetChoices, unsavedEdits } from "../unsaved/edits.js";
import { catchUpWithPerson, noteValues } from "../unsaved/person.js";
import { hiddenBy } from "../visibility.js";
import { fillAndSubmit } from "./fillAndSubmit.js";
import { declarationProblem, type FormOptions, namesOf, omittedBy } from "./formDeclaration.js";
import { findField, type FormField, formFields, type Naming } from "./formFields.js";
import { formParams } from "./formParams.js";
import { readWithDrivers } from "./formReader.js";
import { ParamNames } from "./paramNames.js";

/** Ties one declaration to its form. */
export class FormBinding implements ElementPort {
  readonly isForm = true;
  #options: FormOptions & AnyAction;
  #root: Element | undefined;
  #followed: HTMLFormElement | undefined;
  /** A form that saves itself when a field changes is submitted even with `submit: false`. */
  #hasSubmitted = false;
  readonly #params = new ParamNames();
  readonly #host: Host;

  constructor(host: Host, options: FormOptions & AnyAction) {
    this.#host = host;
    this.#options = options;
  }

  /** Takes the form, an element around it, or a library's handle with a `nativeElement`. */
  readonly ref = (target: object | null): void => {
    const element =
      target && "nodeType" in target
        ? target
        : (target as { nativeElement?: Element })?.nativeElement;
    this.#root = element as Element | undefined;
    if (this.#root) followComposition(this.#root.ownerDocument);
    this.#form();
    this.#host.notify();
  };

  /** Called after each commit, when the refs are set. */
  update(options: FormOptions & AnyAction): void {
    const isNextRecord = rowIdOf(options.record) !== rowIdOf(this.#options.record);
    this.#options = options;
    const form = this.#form();
    if (!form) return;
    if (isNextRecord) forgetChoices(form);
    noteValues(controlsIn(form));
  }

  complete(declared: AnyAction): AnyAction {
    const fields = this.#fields();
    return {
      ...declared,
      params: formParams(fields, omittedBy(this.#options), declared.sensitive ?? [], () =>
        hasPolicy(this.#host),
      ),
    };
  }

  describe(): ElementInfo {
    const form = this.#form();
    const scope = form && scopeAround(this.#host, form);
    return {
      primitive: this.#options.submit === false ? "fill" : "submit",
      fidelity: "high",
      ...(form && { target: describeElement(form) }),
      ...(scope && { scope: scope.id }),
    };
  }

  obstacle(isTerse?: boolean, words = OBSTACLES): string | undefined {
    const form = this.#form();
    const problem = this.#declarationProblem();
    if (problem !== undefined) return words.mistake(problem);
    return form
      ? findObstacle(form, "submit", isTerse ? () => "" : describeElement, words)
      : words.notRendered("form");
  }

  paramWords(): Record<string, ParamWords> {
    return Object.fromEntries(
      this.#fields().map(({ name, label, field }) => [name, wordsOfField(label, field)]),
    );
  }

  reach(): string | undefined {
    const form = this.#form();
    return form && reach(form);
  }

  interact(
    args: Args,
    signal: AbortSignal,
    ui: UiPort | undefined,
    timeouts: Timeouts,
    warn: (warning: string) => void,
    lineage: Lineage,
    submitting: Submitting,
  ): Promise<unknown> {
    const target = { host: this.#host, form: () => this.#form(), fields: () => this.#fields() };
    const author = { lineage, onSubmit: () => void (this.#hasSubmitted = true) };
    const call = { args, run: { ui, signal, author }, submitting, timeouts, warn };
    return fillAndSubmit(this.#options, target, call);
  }

  formUse(args: Args): FormUse | undefined {
    const [form, fields] = [this.#form(), this.#fields()];
    const sets = Object.entries(args).flatMap(([name, value]): FormUse["sets"] => {
      const element = findField(fields, name)?.field.element;
      return element ? [[element, value]] : [];
    });
    return form && { form, sets, submits: this.#options.submit !== false || this.#hasSubmitted };
  }

  readForm(): { values: JsonObject; unsaved: boolean } | undefined {
    const form = this.#form();
    if (!form || hiddenBy(form) || this.#declarationProblem()) return undefined;
    const shown = this.#fields().filter(({ isPrivate }) => !isPrivate);
    const values = shown.map(({ name, field }) => {
      const value = field.read();
      return [name, value !== "" && this.#options.sensitive?.includes(name) ? MASK : value];
    });
    return { values: Object.fromEntries(values), unsaved: this.hasUnsavedChanges() };
  }

  hasUnsavedChanges(): boolean {
    const form = this.#form();
    catchUpWithPerson();
    return form !== undefined && unsavedEdits(form).length > 0;
  }

  elementOf(param?: string): HTMLElement | undefined {
    return param === undefined ? this.#form() : findField(this.#fields(), param)?.field.element;
  }

  controls(): HTMLElement[] {
    const form = this.#form();
    const button = form && this.#options.submit !== false && defaultButtonOf(form, form);
    const fields = this.#fields().flatMap(({ isPrivate, field }) =>
      isPrivate ? [] : field.element,
    );
    return button ? [...fields, button] : fields;
  }

  highlight(): () => void {
    const form = this.#form();
    return form ? highlight(form) : () => {};
  }

  flash(): void {
    const form = this.#form();
    if (form) flash(form);
  }

  #declarationProblem(): string | undefined {
    return declarationProblem(this.#options, () => this.#fields());
  }

  #form(): HTMLFormElement | undefined {
    const root = this.#root;
    const form = root && (isTag(root, "form") ? root : (root.querySelector("form") ?? undefined));
    if (form) this.#follow(form);
    return form;
  }

  #naming(): Naming {
    return { params: this.#params, names: namesOf(this.#options), omit: omittedBy(this.#options) };
  }

  #fields(): FormField[] {
    const form = this.#form();
    return form ? formFields(form, this.#naming()) : [];
  }

  /** The form inside a wrapper may appear after the ref was set. */
  #follow(form: HTMLFormElement): void {
    if (form === this.#followed) return;
    this.#followed = form;
    notePasswordFields(form);
    readWithDrivers(this.#host, form, {
      naming: () => this.#naming(),
      sensitive: () => this.#options.sensitive ?? [],
      row: () => ({ id: rowIdOf(this.#options.record), type: recordTypeOf(this.#options) }),
    });
  }
}
