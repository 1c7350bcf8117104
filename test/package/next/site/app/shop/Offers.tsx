"use client";

import { useAgentTool } from "surehand/react";

export function Offers({ id, data }: { id: string; data?: unknown }) {
  useAgentTool({ id, desc: id, kind: "read", run: () => data });
  return <h1>{id}</h1>;
}
