import type { ReactElement } from "react";

const LINE = 52;

export function JsonBlock({ label, value }: { label: string; value: unknown }): ReactElement {
  return (
    <div>
      <h3>{label}</h3>
      <pre className="sh-json" role="group" aria-label={label}>
        {format(value)}
      </pre>
    </div>
  );
}

/** Indented JSON in which whatever fits on one line stays on one. */
export function format(value: unknown, indent = ""): string {
  const flat = JSON.stringify(value, null, 1).replace(/\n */g, " ");
  if (typeof value !== "object" || value === null || indent.length + flat.length <= LINE)
    return flat;
  const isList = Array.isArray(value);
  const inner = `${indent}  `;
  const lines = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(
      ([key, item]) => `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${format(item, inner)}`,
    );
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}
