const UNSHOWABLE = "a value that cannot be shown";

/** Cuts text to `limit` characters, the ellipsis included, without splitting a surrogate pair. */
export function clip(text: string, limit: number): string {
  if (text.length <= limit) return text;
  return `${text.slice(0, Math.max(0, limit - 1)).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** The first `most` names, and how many more there are. */
export function listSome(names: string[], most: number): string {
  const more = names.length > most ? ` and ${names.length - most} more` : "";
  return names.slice(0, most).join(", ") + more;
}

/** Words for anything that can be thrown. It never throws itself. */
export function messageOf(thrown: unknown): string {
  try {
    if (typeof thrown !== "object" || thrown === null) return String(thrown);
    if ("message" in thrown && typeof thrown.message === "string" && thrown.message) {
      return thrown.message;
    }
    // Routers and fetch wrappers throw a Response.
    const { status, statusText } = thrown as Partial<Response>;
    if (typeof statusText === "string") return `HTTP ${status} ${statusText}`.trim();
    return thrown instanceof Error ? thrown.name : (JSON.stringify(thrown) ?? UNSHOWABLE);
  } catch {
    return UNSHOWABLE;
  }
}
