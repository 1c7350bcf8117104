import type { ReactElement } from "react";
import { useLabels } from "./labels.js";

interface OriginalProps {
  texts: readonly string[];
  title?: string;
}

/** Texts that are not in the reader's language, one click away. */
export function Original({ texts, title }: OriginalProps): ReactElement | null {
  const labels = useLabels();
  if (texts.length === 0) return null;
  return (
    <details className="sh-original">
      <summary>{title ?? labels.original}</summary>
      {texts.map((text, index) => (
        <p key={index} lang="en">
          {text}
        </p>
      ))}
    </details>
  );
}
