import { type ReactElement, useState } from "react";
import { useNotices, useRecords } from "surehand/react";
import { ContactForm } from "./ContactForm.tsx";
import { type Contact, CONTACTS, whyRefused } from "./contacts.ts";
import { copy } from "./copy.ts";

export function App(): ReactElement {
  const [contacts, setContacts] = useState(CONTACTS);
  const [notice, setNotice] = useState("");
  useRecords(contacts, { label: ({ name }) => name, fields: ({ id: _id, ...fields }) => fields });
  useNotices();

  async function save(contact: Contact): Promise<string | undefined> {
    setNotice("");
    const refusal = await whyRefused(contact, contacts);
    if (refusal) return refusal;
    setContacts((all) => all.map((old) => (old.id === contact.id ? contact : old)));
    setNotice(copy.saved(contact.name));
    return undefined;
  }

  return (
    <main>
      <h1>{copy.title}</h1>
      <p role="status">{notice}</p>
      {contacts.map((contact) => (
        <ContactForm key={contact.id} contact={contact} onSave={save} />
      ))}
    </main>
  );
}
