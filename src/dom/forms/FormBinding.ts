import {
  type AnyAction,
  type Args,
  type ElementInfo,
  type ElementPort,
  type Host,
  MASK,
  type Rejection,
  rowIdOf,
  type UiPort,
} from "../../core/host.js";
import type { JsonObject, Timeouts } from "../../core/index.js";
import { isTag, notePasswordFields } from "../control.js";
import { describeElement } from "../describe.js";
import { hasPolicy } from "../drivers/refusal.js";
import { followComposition } from "../focus/composition.js";
import { flash, highlight } from "../highlight.js";
import { findObstacle } from "../rules/obstacle.js";
import { reach } from "../rules/reach.js";
import { scopeAround } from "../scopes.js";
import { hiddenBy } from "../visibility.js";
import { fillAndSubmit } from "./fillAndSubmit.js";
import { declarationProblem, type FormOptions, omittedBy } from "./formDeclaration.js";
import { type FormField, formFields } from "./formFields.js";
import { formParams } from "./formParams.js";
import type { Submission } from "./submission.js";
import { followChanges, type UnsavedChanges } from "./unsaved.js";

/** Ties one declaration to its form. */
export class FormBinding implements ElementPort {
  readonly isForm = true;
  #options: FormOptions & AnyAction;
  #root: Element | undefined;
  #followed: { form: HTMLFormElement; changes: UnsavedChanges } | undefined;
  #submission: Submission | undefined;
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
    this.#changes();
    this.#host.notify();
  };

  /** Called after each commit, when the refs are set. */
  update(options: FormOptions & AnyAction): void {
    // The edits of one record say nothing about the next.
    if (rowIdOf(options.record) !== rowIdOf(this.#options.record)) this.#stopFollowing();
    this.#options = options;
    this.#changes()?.noteRender();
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

  obstacle(isTerse?: boolean): string | undefined {
    const form = this.#form();
    return (
      this.#declarationProblem() ??
      (form
        ? findObstacle(form, "submit", isTerse ? () => "" : describeElement)
        : "Its form is detached: the ref is on no form that is rendered")
    );
  }

  reach(): string | undefined {
    const form = this.#form();
    return form && reach(form);
  }

  async interact(
    args: Args,
    signal: AbortSignal,
    ui: UiPort | undefined,
    timeouts: Timeouts,
    warn: (warning: string) => void,
  ): Promise<unknown> {
    this.#submission = undefined;
    this.#changes()?.noteEdit();
    const declared = this.#options;
    const target = { host: this.#host, form: () => this.#form(), fields: () => this.#fields() };
    const call = { args, run: { ui, signal }, timeouts, warn };
    try {
      const { data, submission } = await fillAndSubmit(declared, target, call);
      this.#submission = submission;
      await submission?.answered;
      return data;
    } catch (thrown) {
      this.#changes()?.noteRejection();
      throw thrown;
    }
  }

  rejection(isLastLook: boolean): Rejection | undefined {
    const rejection = this.#submission?.rejection(isLastLook);
    if (rejection) this.#changes()?.noteRejection();
    return rejection;
  }

  readForm(): { values: JsonObject; unsaved: boolean } | undefined {
    const form = this.#form();
    if (!form || hiddenBy(form) || this.#declarationProblem()) return undefined;
    const shown = this.#fields().filter(({ isPrivate }) => !isPrivate);
    const values = shown.map(({ name, field }) => {
      const value = field.read();
      return [name, value !== "" && this.#options.sensitive?.includes(name) ? MASK : value];
    });
    return { values: Object.fromEntries(values), unsaved: this.#changes()?.exist() ?? false };
  }

  hasUnsavedChanges(): boolean {
    return this.#changes()?.exist() ?? false;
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
    return root && (isTag(root, "form") ? root : (root.querySelector("form") ?? undefined));
  }

  #fields(): FormField[] {
    const form = this.#form();
    return form ? formFields(form, omittedBy(this.#options)) : [];
  }

  #stopFollowing(): void {
    this.#followed?.changes.stop();
    this.#followed = undefined;
  }

  #changes(): UnsavedChanges | undefined {
    const form = this.#form();
    if (form && form !== this.#followed?.form) {
      this.#stopFollowing();
      notePasswordFields(form);
      const read = (): unknown => this.#fields().map(({ name, field }) => [name, field.read()]);
      this.#followed = { form, changes: followChanges(form, read) };
    }
    return form && this.#followed?.changes;
  }
}
