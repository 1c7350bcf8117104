"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { createExecutor } from "surehand";
import { AgentProvider, useExecutor, usePages } from "surehand/react";

const PATHS = [
  "/shop",
  "/shop/orders/:id",
  "/shop/streamed",
  "/shop/private",
  "/shop/late",
  "/shop/home",
  "/shop/broken",
  "/shop/missing",
];

function Pages() {
  const router = useRouter();
  usePages({
    current: usePathname(),
    open: (path) => router.push(path),
    pages: PATHS.map((path) => ({ path, desc: "A page of the shop" })),
  });

  const executor = useExecutor();
  useEffect(() => void Object.assign(window, { executor }), [executor]);
  return null;
}

// The root layout's executor has other pages.
export default function Shop({ children }: { children: ReactNode }) {
  const [executor] = useState(() => createExecutor());
  return (
    <AgentProvider executor={executor}>
      <Pages />
      {children}
    </AgentProvider>
  );
}
