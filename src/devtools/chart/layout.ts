import type { AnyStateMachine, AnyStateNode } from "xstate";

export interface ChartNode {
  name: string;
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
      isFinal: state.type === "final",
      children,
      top,
      height,
    };
  });

  const links = nodes.flatMap((from, index) => {
    const exits = exitsOf(states[index] as AnyStateNode);
    return nodes.flatMap((to) => {
      const events = exits.filter(({ target }) => target === to.name).map(({ event }) => event);
      if (to === from || events.length === 0) return [];
      return { from, to, events: [...new Set(events)], isStraight: nodes[index + 1] === to };
    });
  });
  const withLane = [...new Set(links.filter((it) => !it.isStraight).map(({ to }) => to))];

  function route({ from, to, isStraight }: (typeof links)[number]): string {
    if (isStraight) return `M${BOX.left + BOX.width / 2} ${from.top + from.height}V${to.top}`;
    const side = withLane.filter(({ isFinal }) => isFinal === to.isFinal);
    const outward = to.isFinal ? 1 : -1;
    const edge = to.isFinal ? BOX.left + BOX.width : BOX.left;
    // The lanes close up as they multiply, so that the outermost stays in the picture.
    const room = (to.isFinal ? WIDTH - edge : edge) - LANE;
    const lane = edge + outward * (LANE + side.indexOf(to) * Math.min(LANE, room / side.length));
    // Edges leave below a box's middle and arrive above it, so that the two never overlap.
    const [start, end] = [from.top + from.height * 0.68, to.top + to.height * 0.36];
    const [dx, dy] = [outward * CORNER, Math.sign(end - start) * CORNER];
    return `M${edge} ${start}H${lane - dx}q${dx} 0 ${dx} ${dy}V${end - dy}q0 ${dy} ${-dx} ${dy}H${edge}`;
  }

  const edges = links.map((link): ChartEdge => ({
    from: link.from.name,
    to: link.to.name,
    events: link.events,
    path: route(link),
  }));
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
