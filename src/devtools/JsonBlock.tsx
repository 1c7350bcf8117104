import type { ReactElement } from "react";

export function JsonBlock({ label, value }: { label: string; value: unknown }): ReactElement {
  return (
    <pre className="sh-json" role="group" aria-label={label}>
      {JSON.stringify(value, null, 2)}
    </pre>
  );
}
