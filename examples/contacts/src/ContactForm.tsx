import { type ReactElement, useId } from "react";
import { useForm, useWatch } from "react-hook-form";
import { useFormTool } from "surehand/react";
import type { Contact } from "./contacts.ts";
import { copy } from "./copy.ts";

interface ContactFormProps {
  contact: Contact;
  /** Resolves with the server's objection to the email address, if it has one. */
  onSave: (contact: Contact) => Promise<string | undefined>;
}

/** An ordinary form. The hook and its ref are all that an agent needs. */
export function ContactForm({ contact, onSave }: ContactFormProps): ReactElement {
  const form = useFormTool({
    id: "edit_contact",
    desc: copy.editTool,
    record: contact.id,
    // Without this, a save that does nothing would be a success.
    sets: ({ record: _id, ...values }) => values,
  });

  const { register, handleSubmit, setError, control, formState } = useForm({
    defaultValues: contact,
  });
  const kind = useWatch({ control, name: "kind" });
  const id = useId();

  async function save(values: Contact): Promise<void> {
    const message = await onSave(values);
    if (message) setError("email", { message });
  }

  function textField(name: "name" | "email" | "taxId"): ReactElement {
    const label = copy[name];
    const error = formState.errors[name];
    return (
      <div>
        <label>
          {label}
          <input
            type={name === "email" ? "email" : "text"}
            aria-invalid={error !== undefined}
            aria-describedby={error && id + name}
            {...register(name, { required: copy.required(label) })}
          />
        </label>
        <small id={id + name}>{error?.message}</small>
      </div>
    );
  }

  return (
    <form ref={form} aria-label={contact.name} onSubmit={handleSubmit(save)}>
      {textField("name")}
      {textField("email")}
      <label>
        {copy.kind}
        <select {...register("kind")}>
          <option value="person">{copy.person}</option>
          <option value="company">{copy.company}</option>
        </select>
      </label>
      {kind === "company" && textField("taxId")}
      <footer>
        <label>
          <input type="checkbox" {...register("newsletter")} /> {copy.newsletter}
        </label>
        <button disabled={formState.isSubmitting}>{copy.save}</button>
      </footer>
    </form>
  );
}
