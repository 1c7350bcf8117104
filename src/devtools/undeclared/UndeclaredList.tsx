import { type ReactElement, useEffect } from "react";
import type { Host } from "../../core/host.js";
import { describeElement } from "../../dom/describe.js";
import { flash, mark, outlinedFor } from "../../dom/highlight.js";
import { undeclaredIn } from "../../dom/undeclared.js";
import { useLabels } from "../labels.js";
import { useLive } from "../useLive.js";

const MAX_LISTED = 100;

interface Control {
  element: HTMLElement;
  name: string;
}

/** Lists and outlines the visible controls that no action covers. */
export function UndeclaredList(): ReactElement {
  const labels = useLabels();
  const controls = useLive(readControls, isSame);
  const left = controls.length - MAX_LISTED;

  useEffect(() => {
    const stops = controls.map(({ element }) => mark(element));
    return () => stops.forEach((stop) => stop());
  }, [controls]);

  if (controls.length === 0) return <p className="sh-muted">{labels.allDeclared}</p>;
  return (
    <div className="sh-stack">
      <p>{labels.undeclaredCount(controls.length)}</p>
      <p className="sh-muted">{labels.undeclaredHint}</p>
      <ul className="sh-stack">
        {controls.slice(0, MAX_LISTED).map(({ element, name }, index) => (
          <li key={index}>
            <button type="button" className="sh-card sh-control" onClick={() => reveal(element)}>
              {name}
            </button>
          </li>
        ))}
      </ul>
      {left > 0 && <p className="sh-muted">{labels.more(left)}</p>}
    </div>
  );
}

function readControls(host: Host): Control[] {
  return undeclaredIn(host, document.body).map((element, index) => ({
    element,
    name: index < MAX_LISTED ? describeElement(element) : "",
  }));
}

function isSame(shown: Control[], fresh: Control[]): boolean {
  return (
    shown.length === fresh.length &&
    shown.every(({ element, name }, i) => element === fresh[i]?.element && name === fresh[i].name)
  );
}

function reveal(element: HTMLElement): void {
  outlinedFor(element).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  flash(element);
}
