import { useEffect, useState } from "react";
import { usePage } from "../react/context.js";

const TICK_MS = 100;

/** The time on the executor's clock, kept moving while `isLive`. */
export function useNow(isLive: boolean): number {
  const page = usePage();
  const [now, setNow] = useState(page.now);
  useEffect(() => {
    if (!isLive) return undefined;
    const timer = setInterval(() => setNow(page.now()), TICK_MS);
    return () => clearInterval(timer);
  }, [page, isLive]);
  return now;
}
