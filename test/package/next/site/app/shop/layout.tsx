"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { useExecutor, usePages } from "surehand/react";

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

export default function Shop({ children }: { children: ReactNode }) {
  const router = useRouter();
  usePages({
    current: usePathname(),
    open: (path) => router.push(path),
    pages: PATHS.map((path) => ({ path, desc: "A page of the shop" })),
  });

  const executor = useExecutor();
  useEffect(() => void Object.assign(window, { executor }), [executor]);
  return children;
}
