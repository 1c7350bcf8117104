import type { Host } from "../../core/host.js";
import { fieldOf } from "../drivers/fields.js";
import { protectUnsaved } from "../unsaved/atRisk.js";
import {
  type Control,
  type FormReader,
  holdsSecret,
  readers,
  readLooseFieldsWith,
  type Value,
} from "../unsaved/controls.js";
import { followForm } from "../unsaved/person.js";
import { markedErrors, noteShown } from "./errors.js";
import { labelTextOf, paramNameOf } from "./fieldNames.js";
import { allFields, type FormField, type Naming } from "./formFields.js";
import { ParamNames } from "./paramNames.js";
import { plainErrors } from "./plainErrors.js";

/** What a form tool knows of its form. */
interface Declaration {
  naming: () => Naming;
  sensitive: () => readonly string[];
  row: NonNullable<FormReader["declared"]>;
}

/** Has the document's unsaved values protected, with the drivers reading the fields that are in no form. */
export function readLooseWithDrivers(host: Host, document: Document): void {
  protectUnsaved(host, document);
  readLooseFieldsWith(looseControlOf);
}

function looseControlOf(element: HTMLElement): Control | undefined {
  const field = fieldOf(element);
  if (!field) return undefined;
  const label = labelTextOf(field.element, false);
  return controlOf({ name: paramNameOf(field.element, label), label, field, isPrivate: false }, []);
}

/** Has the form's unsaved values read through the drivers. A form tool's reader replaces any other. */
export function readWithDrivers(host: Host, form: HTMLFormElement, declared?: Declaration): void {
  protectUnsaved(host, form.ownerDocument);
  followForm(form);
  if (!declared && readers.has(form)) return;
  const undeclared = { params: new ParamNames(), omit: [] };
  readers.set(form, {
    controls: () =>
      allFields(form, declared?.naming() ?? undeclared).map((it) =>
        controlOf(it, declared?.sensitive() ?? []),
      ),
    watchErrors() {
      const before = noteShown(form);
      return () => markedErrors(form).size > 0 || plainErrors(form, before).size > 0;
    },
    ...(declared && { declared: declared.row }),
  });
}

function controlOf(
  { name, label, field, isPrivate }: Omit<FormField, "goesByLabel">,
  sensitive: readonly string[],
): Control {
  const { element, kind } = field;
  const textOf = (value: string): string =>
    field.options?.()?.find((it) => it.value === value)?.text || value;
  function read(): Value {
    const [value, draft] = [field.read(), field.draft?.()];
    return draft ? [value || [], draft].flat().join(", ") : value;
  }
  return {
    name,
    label,
    element,
    isSecret: isPrivate || sensitive.includes(name) || holdsSecret(element),
    isTyped: kind === "text" || kind === "number",
    read,
    ...(field.draft && { withoutDraft: () => field.read() }),
    shown() {
      const value = read();
      if (typeof value === "boolean") return value;
      return Array.isArray(value) ? value.map(textOf) : textOf(value);
    },
  };
}
