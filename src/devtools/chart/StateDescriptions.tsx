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
      <Descriptions paths={Object.keys(labels.states)} showsPaths />
    </details>
  );
}

interface DescriptionsProps {
  paths: string[];
  /** Whether a state that has a name also shows its path, by which code and the inspector know it. */
  showsPaths?: boolean;
}

function Descriptions({ paths, showsPaths }: DescriptionsProps): ReactElement {
  const { states, stateNames } = useLabels();
  function nameOf(path: string): string {
    const name = stateNames[path.split(".").at(-1) as string];
    return name && showsPaths ? `${name} (${path})` : (name ?? path);
  }
  return (
    <dl className="sh-descriptions">
      {paths.map((path) => (
        <div key={path} data-nested={path.includes(".")}>
          <dt>{nameOf(path)}</dt> <dd>{states[path]}</dd>
        </div>
      ))}
    </dl>
  );
}
