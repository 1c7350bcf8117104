import { copy } from "./copy.ts";

export interface Contact {
  id: string;
  name: string;
  email: string;
  kind: "person" | "company";
  taxId: string;
  newsletter: boolean;
}

export const CONTACTS: Contact[] = [
  {
    id: "c1",
    name: "Ada Berg",
    email: "ada@example.com",
    kind: "person",
    taxId: "",
    newsletter: true,
  },
  {
    id: "c2",
    name: "Park Tools",
    email: "park@example.com",
    kind: "company",
    taxId: "DE2741",
    newsletter: false,
  },
];

/** Stands in for a server: it takes a moment, and knows a rule that the form does not. */
export async function whyRefused(contact: Contact, all: Contact[]): Promise<string | undefined> {
  await new Promise((resolve) => setTimeout(resolve, 400));
  const owner = all.find(({ id, email }) => id !== contact.id && email === contact.email);
  return owner && copy.taken(owner.name);
}
