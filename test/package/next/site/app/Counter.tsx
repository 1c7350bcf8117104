"use client";

import { useState } from "react";
import { useAgentState, useAgentTool } from "surehand/react";
import * as z from "zod";

export function Counter() {
  const [count, setCount] = useState(0);
  useAgentState("count", count);
  useAgentTool({
    id: "set_count",
    desc: "Set the count.",
    params: z.object({ to: z.number() }),
    confirm: "always",
    run: ({ to }) => setCount(to),
    expect: { desc: "The count is as asked", check: ({ args }) => count === args.to },
  });
  return <h1 style={{ textAlign: "center" }}>{`Count: ${count}`}</h1>;
}
