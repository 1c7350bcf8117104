import type { ReactElement, ReactNode } from "react";

interface ProgressProps {
  done: number;
  total: number;
  /** What is under way, for screen readers. */
  name: string;
  text: string;
  children?: ReactNode;
}

export function Progress({ done, total, name, text, children }: ProgressProps): ReactElement {
  return (
    <div className="sh-progress">
      <progress value={done} max={total} aria-label={name} aria-valuetext={text} />
      {/* Inside a live region, every new number would be read out. */}
      <span aria-hidden="true">{text}</span>
      {children}
    </div>
  );
}
