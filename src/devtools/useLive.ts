import { useEffect, useState } from "react";
import { type Host, sameJson } from "../core/host.js";
import { useHost } from "../react/context.js";

// Whether an element is usable can change with no commit that we hear of.
const REFRESH_MS = 500;

/** Something read from the page, kept current. The functions must be stable. By default, `read` gives JSON. */
export function useLive<Value>(
  read: (host: Host) => Value,
  isSame: (shown: Value, fresh: Value) => boolean = sameJson,
): Value {
  const host = useHost();
  const [value, setValue] = useState(() => read(host));

  useEffect(() => {
    function refresh(): void {
      const fresh = read(host);
      setValue((shown) => (isSame(shown, fresh) ? shown : fresh));
    }
    refresh();
    const stopListening = host.onChange(refresh);
    const timer = setInterval(refresh, REFRESH_MS);
    return () => {
      stopListening();
      clearInterval(timer);
    };
  }, [host, read, isSame]);

  return value;
}
