import type { Host } from "../../core/host.js";
import { protectUnsaved } from "../unsaved/atRisk.js";
import {
  type Control,
  type FormReader,
  holdsSecret,
  readers,
  type Value,
} from "../unsaved/controls.js";
import { followForm } from "../unsaved/person.js";
import { markedErrors, noteShown } from "./errors.js";
import { allFields, type FormField, type Naming } from "./formFields.js";
import { ParamNames } from "./paramNames.js";
import { plainErrors } from "./plainErrors.js";

/** What a form tool knows of its form. */
interface Declaration {
  naming: () => Naming;
  sensitive: () => readonly string[];
  row: NonNullable<FormReader["declared"]>;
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
  { name, label, field, isPrivate }: FormField,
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
