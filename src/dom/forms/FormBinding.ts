import {
  type AnyAction,
  type Args,
  createSpellCheck,
  type ElementInfo,
  type ElementPort,
  type Host,
  MASK,
  messageOf,
  nearKey,
  type Rejection,
  rowIdOf,
  type UiPort,
} from "../../core/host.js";
import type { JsonObject, Timeouts } from "../../core/index.js";
import { isTag, notePasswordFields } from "../control.js";
import { describeElement } from "../describe.js";
import { followComposition } from "../focus/composition.js";
import { flash, highlight } from "../highlight.js";
import type { Run } from "../primitives/hand.js";
import { findObstacle } from "../rules/obstacle.js";
import { reach } from "../rules/reach.js";
import { scopeAround } from "../scopes.js";
import { hiddenBy } from "../visibility.js";
import { fillForm } from "./fillForm.js";
import { findField, type FormField, formFields, nameOfOwner } from "./formFields.js";
import { formParams } from "./formParams.js";
import { NOT_SUBMITTED, type Submission } from "./submission.js";
import { submitForm } from "./submitForm.js";
import { followChanges, type UnsavedChanges } from "./unsaved.js";

/** What a form tool adds to a declaration. */
export interface FormOptions {
  /** The controls that the agent may neither read nor set, by name or label. */
  omit?: readonly string[];
  /** With `false`, a call only fills the form in. @default true */
  submit?: boolean;
}

const misspelt = createSpellCheck(["omit", "submit"]);
const NOT_FOR_FORMS = ["params", "run", "steps", "forRecords"] as const;

/** Ties one declaration to its form. */
export class FormBinding implements ElementPort {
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
    return { ...declared, params: formParams(fields, this.#omit(), declared.sensitive ?? []) };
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
  ): Promise<unknown> {
    const form = this.#form() as HTMLFormElement;
    const run = { ui, signal };
    const { record: _row, ...withoutRow } = args;
    this.#submission = undefined;
    this.#changes()?.noteEdit();

    const filling = {
      form,
      fields: () => this.#fields(),
      sensitive: this.#options.sensitive ?? [],
      run,
      patience: Math.min(timeouts.expect, timeouts.run / 2),
    };
    const given = this.#options.record === undefined ? args : withoutRow;
    const shows = await fillForm(filling, given).catch((cause: unknown) => {
      throw new Error(`${NOT_SUBMITTED} ${messageOf(cause)}`, { cause });
    });
    if (this.#options.submit !== false) await this.#submit(run, timeouts);
    return Object.keys(shows).length > 0 ? { shows } : undefined;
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

  async #submit(run: Run, timeouts: Timeouts): Promise<void> {
    const form = this.#form();
    if (!form) throw new Error(`${NOT_SUBMITTED} It left the page while it was being filled in`);
    const nameOf = (element: Element): string => nameOfOwner(this.#fields(), element);
    const hasExpect = this.#options.expect !== undefined;
    try {
      this.#submission = await submitForm({
        host: this.#host,
        form,
        run,
        timeouts,
        hasExpect,
        nameOf,
      });
      await this.#submission?.answered;
    } catch (thrown) {
      this.#changes()?.noteRejection();
      throw thrown;
    }
  }

  /** A misspelt safeguard would silently be switched off. */
  #declarationProblem(): string | undefined {
    const { omit = [], submit = true, sensitive = [] } = this.#options;
    const typo = misspelt(this.#options);
    if (typo) return `In its declaration, ${typo}`;
    const extra = NOT_FOR_FORMS.find((key) => this.#options[key] !== undefined);
    if (extra) return `A form tool takes no \`${extra}\`. Remove it, or use useAgentTool`;
    if (typeof submit !== "boolean") return "Its `submit` must be true or false";
    if (!isListOfNames(omit)) return "Its `omit` must be a list of names";
    if (omit.length + sensitive.length === 0) return undefined;

    const fields = this.#fields();
    const open = fields.filter((it) => !it.isPrivate && !sensitive.includes(it.name));
    const names = open.map(({ name }) => name);
    const absent = [
      ...omit.filter((name) => !findField(fields, name)),
      ...sensitive.filter((name) => !fields.some((it) => it.name === name)),
    ];
    for (const name of absent) {
      const meant = findField(open, name)?.name ?? nearKey(name, names);
      if (meant)
        return `Its declaration names the unknown field "${name}". Did you mean "${meant}"?`;
    }
    return undefined;
  }

  #omit(): readonly string[] {
    const { omit } = this.#options;
    return isListOfNames(omit) ? omit : [];
  }

  #form(): HTMLFormElement | undefined {
    const root = this.#root;
    return root && (isTag(root, "form") ? root : (root.querySelector("form") ?? undefined));
  }

  #fields(): FormField[] {
    const form = this.#form();
    return form ? formFields(form, this.#omit()) : [];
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

function isListOfNames(value: unknown): value is string[] {
  return Array.isArray(value) && value.every((name) => typeof name === "string");
}
