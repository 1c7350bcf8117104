import type { AnyStateNode, AnyTransitionDefinition } from "xstate";

interface Arrow {
  from: AnyStateNode;
  to: AnyStateNode;
  label: string;
  isError: boolean;
}

/** The top-level states. Their error codes are left to the table. */
export function drawStages(root: AnyStateNode): string {
  const arrows = arrowsIn(root)
    .map(({ from, to, label, isError }) => ({
      from: stageOf(from),
      to: stageOf(to),
      label: isError ? "error" : label,
      isError,
    }))
    // What may happen in any state has no box to start from, and is left to the table.
    .filter(({ from, to }) => from !== to && from !== root);
  const stages = childrenOf(root).map((stage) => box(stage, root, root.initial.target[0]));
  return flowchart("TD", stages, arrows);
}

/** The innermost states of `scope`, drawn flat: Mermaid piles up the labels of nested ones. */
export function drawInside(scope: AnyStateNode): string {
  const inside = descendantsOf(scope);
  const arrows = arrowsIn(scope).flatMap((arrow) => {
    const to = inside.includes(arrow.to) ? entryOf(arrow.to) : stageOf(arrow.to);
    return leavesOf(arrow.from).map((from) => ({ ...arrow, from, to }));
  });
  const exits = new Set(arrows.map(({ to }) => to).filter((to) => !inside.includes(to)));
  const nodes = [
    ...leavesOf(scope).map((leaf) => box(leaf, scope, entryOf(scope))),
    ...Array.from(exits, (exit) => `${idOf(exit)}[[${exit.key}]]`),
  ];
  return flowchart(scope.parent ? "LR" : "TD", nodes, arrows);
}

/** Leaves out the transitions that stay where they are. */
function arrowsIn(scope: AnyStateNode): Arrow[] {
  return descendantsOf(scope).flatMap((from) =>
    [...from.transitions.values(), from.always ?? []].flatMap((branches) =>
      branches.flatMap((branch) => {
        const code = errorCodeOf(branch);
        const label = code ?? labelOf(branch, branches.length > 1);
        return (branch.target ?? [])
          .filter((to) => to !== from || branch.actions.length > 0)
          .map((to) => ({ from, to, label, isError: code !== undefined }));
      }),
    ),
  );
}

function labelOf(branch: AnyTransitionDefinition, hasSiblings: boolean): string {
  const trigger = "delay" in branch ? `after ${String(branch.delay)}` : branch.eventType;
  const guard = typeof branch.guard === "string" ? branch.guard : hasSiblings && "else";
  return guard ? `${trigger} [${guard}]` : trigger;
}

function errorCodeOf({ actions }: AnyTransitionDefinition): string | undefined {
  return actions.map((action) => /^fail:(.+)/.exec(action as string)?.[1]).find(Boolean);
}

function flowchart(direction: "TD" | "LR", nodes: string[], arrows: Arrow[]): string {
  const merged = new Map<string, Set<string>>();
  for (const { from, to, label, isError } of arrows) {
    const line = `${idOf(from)} ${isError ? "-.->" : "-->"}|""| ${idOf(to)}`;
    merged.set(line, (merged.get(line) ?? new Set<string>()).add(label));
  }
  const lines = Array.from(merged, ([line, labels]) =>
    line.replace('""', `"${[...labels].join("<br>")}"`),
  );
  return [`flowchart ${direction}`, ...nodes, ...lines].join("\n  ");
}

function box(node: AnyStateNode, scope: AnyStateNode, initial: AnyStateNode | undefined): string {
  const name = node.path.slice(scope.path.length).join(".");
  if (node.type === "final") return `${idOf(node)}([${name}])`;
  return `${idOf(node)}("${node === initial ? "● " : ""}${name}")`;
}

const idOf = (node: AnyStateNode): string => node.path.join("_");
const childrenOf = (node: AnyStateNode): AnyStateNode[] => Object.values(node.states);

function descendantsOf(node: AnyStateNode): AnyStateNode[] {
  return [node, ...childrenOf(node).flatMap(descendantsOf)];
}

function leavesOf(node: AnyStateNode): AnyStateNode[] {
  return descendantsOf(node).filter(({ type }) => type !== "compound");
}

function entryOf(node: AnyStateNode): AnyStateNode {
  const [child] = node.initial.target;
  return child ? entryOf(child) : node;
}

function stageOf(node: AnyStateNode): AnyStateNode {
  return node.parent?.parent ? stageOf(node.parent) : node;
}
