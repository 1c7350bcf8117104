import type { ReactElement } from "react";
import { clip } from "../../../core/host.js";
import { excerpt } from "../../../ui/excerpt.js";

interface ValueProps {
  /** Missing while the person's edit is invalid. */
  text: string | undefined;
  /** The value that it replaces, or that replaces it. */
  other?: string | undefined;
  isNew?: boolean;
}

/** An old or a new value. A long one is shortened, and opens to show the rest. */
export function Value({ text = "…", other = "", isNew = false }: ValueProps): ReactElement {
  const brief = excerpt(text, other, 60);
  const className = isNew ? "sh-prompt-new" : undefined;
  // Isolated, so that right-to-left text cannot swap the old value with the new.
  if (brief === text) return <bdi className={className}>{text}</bdi>;
  return (
    <details className={className}>
      <summary>{brief}</summary>
      <p>{clip(text, 10_000)}</p>
    </details>
  );
}
