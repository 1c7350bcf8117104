import type { ReactElement } from "react";
import { useLabels } from "../labels.js";

/** Says what the lit state does. `keys` has the name of the active state at each depth. */
export function ActiveStates({ keys }: { keys: readonly string[] }): ReactElement {
  const paths = keys.map((_, depth) => keys.slice(0, depth + 1).join("."));
  return (
    <div className="sh-card sh-active-states" role="group" aria-label={useLabels().activeState}>
      <Descriptions paths={paths} />
    </div>
  );
}

export function AllStates(): ReactElement {
  const labels = useLabels();
  return (
    <details className="sh-all-states">
      <summary>{labels.allStates}</summary>
      <Descriptions paths={Object.keys(labels.states)} />
    </details>
  );
}

function Descriptions({ paths }: { paths: string[] }): ReactElement {
  const { states } = useLabels();
  return (
    <dl className="sh-descriptions">
      {paths.map((path) => (
        <div key={path} data-nested={path.includes(".")}>
          <dt>{path}</dt> <dd>{states[path]}</dd>
        </div>
      ))}
    </dl>
  );
}
