import { useEffect, useState } from "react";
import { sameJson } from "../core/json/compare.js";
import type { Page } from "../core/page.js";
import { usePage } from "../react/context.js";

// Whether an element is usable can change with no commit that we hear of.
const REFRESH_MS = 500;

/** Something read from the page, kept current. `read` must be a stable function that gives JSON. */
export function useLive<Value>(read: (page: Page) => Value): Value {
  const page = usePage();
  const [value, setValue] = useState(() => read(page));

  useEffect(() => {
    function refresh(): void {
      const fresh = read(page);
      setValue((shown) => (sameJson(shown, fresh) ? shown : fresh));
    }
    refresh();
    const stopListening = page.changes.on(refresh);
    const timer = setInterval(refresh, REFRESH_MS);
    return () => {
      stopListening();
      clearInterval(timer);
    };
  }, [page, read]);

  return value;
}
