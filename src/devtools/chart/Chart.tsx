import { type ReactElement, useId, useMemo } from "react";
import type { AnyStateMachine } from "xstate";
import { useLabels } from "../labels.js";
import { wordFor } from "../wording.js";
import { BOX, CHILDREN, type ChartNode, layOut, WIDTH } from "./layout.js";
import { ActiveStates, AllStates } from "./StateDescriptions.js";

interface ChartProps {
  machine: AnyStateMachine;
  /** The states entered so far. The last one is lit. */
  path: readonly string[];
  /** The active states inside the lit one, outermost first. */
  subStates?: readonly string[] | undefined;
  /** Shown in the lit state: a countdown, or an error code. */
  note?: string | undefined;
  tone?: "good" | "bad" | "accent";
}

/** A machine, drawn from its definition, with one call's way through it and what its states do. */
export function Chart(props: ChartProps): ReactElement {
  const { path, subStates = [] } = props;
  const lit = path.at(-1);
  return (
    <>
      <div>
        <Drawing {...props} />
        {lit && <ActiveStates keys={[lit, ...subStates]} />}
      </div>
      <AllStates />
    </>
  );
}

function Drawing({ machine, path, subStates, note, tone = "accent" }: ChartProps): ReactElement {
  const labels = useLabels();
  const arrow = useId().replace(/\W/g, "");
  const { nodes, edges, height } = useMemo(() => layOut(machine), [machine]);
  const drawn = edges
    .map((edge) => ({
      ...edge,
      taken: path.some((state, i) => state === edge.from && path[i + 1] === edge.to),
    }))
    // Lanes are shared, so the edges that were taken go on top.
    .sort((a, b) => Number(a.taken) - Number(b.taken));

  return (
    <svg
      className="sh-chart"
      viewBox={`0 0 ${WIDTH} ${height}`}
      role="img"
      aria-label={`${labels.chart}: ${path.map((it) => wordFor(labels.stateNames, it)).join(" → ")}`}
      data-tone={tone}
    >
      <defs>
        {[false, true].map((taken) => (
          <marker
            key={String(taken)}
            id={`${arrow}${taken}`}
            data-taken={taken}
            viewBox="0 0 6 6"
            refX="6"
            refY="3"
            markerWidth="7"
            markerHeight="7"
            markerUnits="userSpaceOnUse"
            orient="auto"
          >
            <path d="M0 0L6 3L0 6z" />
          </marker>
        ))}
      </defs>
      {drawn.map(({ from, to, events, path: line, taken }) => (
        <path
          key={`${from} ${to}`}
          className="sh-edge"
          d={line}
          data-edge={`${from} ${to}`}
          data-taken={taken}
          markerEnd={`url(#${arrow}${taken})`}
        >
          <title>{events.join(", ")}</title>
        </path>
      ))}
      {nodes.map((node) => {
        const isLit = node.name === path.at(-1);
        const status = isLit ? "lit" : path.includes(node.name) ? "visited" : "idle";
        return (
          <StateBox
            key={node.name}
            node={node}
            status={status}
            {...(isLit && { subStates, note })}
          />
        );
      })}
    </svg>
  );
}

interface StateBoxProps extends Pick<ChartProps, "subStates" | "note"> {
  node: ChartNode;
  status: "lit" | "visited" | "idle";
}

function StateBox({ node, status, subStates, note }: StateBoxProps): ReactElement {
  const { states, stateNames } = useLabels();
  const slot = (BOX.width - 9) / CHILDREN.perRow;
  return (
    <g
      className="sh-state"
      transform={`translate(${BOX.left} ${node.top})`}
      data-state={node.name}
      data-status={status}
    >
      <title>{states[node.name]}</title>
      <rect width={BOX.width} height={node.height} rx={node.isFinal ? 13 : 7} />
      <text x="12" y="17">
        {wordFor(stateNames, node.name)}
      </text>
      {note && (
        <text className="sh-state-note" x={BOX.width - 12} y="17" textAnchor="end">
          {note}
        </text>
      )}
      {node.children.map((child, index) => (
        <g
          key={child}
          className="sh-sub-state"
          transform={`translate(${6 + (index % CHILDREN.perRow) * slot} ${24 + Math.floor(index / CHILDREN.perRow) * CHILDREN.height})`}
          data-active={child === subStates?.[0]}
        >
          <rect width={slot - 3} height="16" rx="8" />
          <text x={(slot - 3) / 2} y="11.5" textAnchor="middle">
            {wordFor(stateNames, child)}
          </text>
        </g>
      ))}
    </g>
  );
}
