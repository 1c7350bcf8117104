"use client";

import { type ReactNode, useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider } from "surehand/react";

export function Agent({ children }: { children: ReactNode }) {
  const [executor] = useState(() => createExecutor());
  return <AgentProvider executor={executor}>{children}</AgentProvider>;
}
