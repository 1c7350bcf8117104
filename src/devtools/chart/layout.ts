import type { AnyStateMachine, AnyStateNode } from "xstate";

export interface ChartNode {
  name: string;
  description: string | undefined;
  isFinal: boolean;
  children: string[];
  top: number;
  height: number;
}

export interface ChartEdge {
  from: string;
  to: string;
  /** The events that can take it. */
  events: string[];
  path: string;
}

export interface ChartLayout {
  nodes: ChartNode[];
  edges: ChartEdge[];
  height: number;
}

export const WIDTH = 400;
export const BOX = { left: 52, width: 318 };
export const CHILDREN = { perRow: 3, height: 20 };

const GAP = 15;
const LANE = 14;
const CORNER = 6;

/**
 * Lays a machine's top-level states out in a column, in the order of its definition. A transition
 * to the next state goes straight down; any other takes its target's lane, at the right for a final state.
 */
export function layOut({ root }: AnyStateMachine): ChartLayout {
  const states: AnyStateNode[] = Object.values(root.states);
  let bottom = 1 - GAP;
  const nodes = states.map((state): ChartNode => {
    const children = Object.keys(state.states);
    const top = bottom + GAP;
    const height = 26 + CHILDREN.height * Math.ceil(children.length / CHILDREN.perRow);
    bottom = top + height;
    return {
      name: state.key,
      description: state.description,
      isFinal: state.type === "final",
      children,
      top,
      height,
    };
  });

  const lanes = { left: [] as ChartNode[], right: [] as ChartNode[] };
  function route(from: ChartNode, to: ChartNode): string {
    if (nodes[nodes.indexOf(from) + 1] === to)
      return `M${BOX.left + BOX.width / 2} ${from.top + from.height}V${to.top}`;
    const side = to.isFinal ? lanes.right : lanes.left;
    if (!side.includes(to)) side.push(to);
    const outward = to.isFinal ? 1 : -1;
    const edge = to.isFinal ? BOX.left + BOX.width : BOX.left;
    const lane = edge + outward * (LANE * (side.indexOf(to) + 1) + 4);
    // Edges leave below a box's middle and arrive above it, so that the two never overlap.
    const [start, end] = [from.top + from.height * 0.68, to.top + to.height * 0.36];
    const [dx, dy] = [outward * CORNER, Math.sign(end - start) * CORNER];
    return `M${edge} ${start}H${lane - dx}q${dx} 0 ${dx} ${dy}V${end - dy}q0 ${dy} ${-dx} ${dy}H${edge}`;
  }

  const edges = nodes.flatMap((from, index) => {
    const exits = exitsOf(states[index] as AnyStateNode);
    return nodes
      .filter((to) => to !== from && exits.some(({ target }) => target === to.name))
      .map((to): ChartEdge => {
        const events = exits.filter(({ target }) => target === to.name).map(({ event }) => event);
        return {
          from: from.name,
          to: to.name,
          events: [...new Set(events)],
          path: route(from, to),
        };
      });
  });
  return { nodes, edges, height: bottom + 1 };
}

/** The transitions of a state and of all inside it, each with its top-level target. */
function exitsOf(state: AnyStateNode): { event: string; target: string | undefined }[] {
  const own = [...state.transitions.values()].flat().map((transition) => ({
    event: "delay" in transition ? `after ${String(transition.delay)}` : transition.eventType,
    target: transition.target?.[0]?.path[0],
  }));
  return [...own, ...Object.values<AnyStateNode>(state.states).flatMap(exitsOf)];
}
