"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider } from "surehand/react";

// A test of a request that hangs has to wait this long.
const IMPATIENT = { run: 500, outcome: 500 };

export default function Tasks({ children }: { children: ReactNode }) {
  const timeouts = { expect: 500, ...(usePathname().endsWith("late") && IMPATIENT) };
  const [executor] = useState(() => createExecutor({ timeouts }));
  return <AgentProvider executor={executor}>{children}</AgentProvider>;
}
