import { cookies } from "next/headers";

/** The cookie holds the person's role. */
export async function getUser() {
  const role = (await cookies()).get("session")?.value;
  return role ? { role } : undefined;
}
