import { useState } from "react";
import { useAgentState, useAgentTool } from "surehand/react";

/** Promises a count of 1. `how` decides when and how the update is scheduled. */
export function Counter({ how = (update) => update(), check = (count) => count === 1 }) {
  const [count, setCount] = useState(0);
  useAgentState("count", count);
  useAgentTool({
    id: "bump",
    desc: "Add one.",
    run: () => how(() => setCount(count + 1)),
    expect: { desc: "The count is right", check: () => check(count) },
  });
  return <output>{count}</output>;
}

export const BUMP = { id: "bump", description: "Add one." };

export const BUMPED = {
  ok: true,
  action: BUMP,
  expect: "The count is right",
  changed: { observed: true, state: [{ key: "count", from: 0, to: 1 }] },
};
