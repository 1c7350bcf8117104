import { createContext, useContext, useState } from "react";

export const KeptContext = createContext(new Map<string, unknown>());

/** State that outlasts a visit to another tab. It is forgotten when the panel closes. */
export function useKept<Value>(key: string, initial: Value): [Value, (value: Value) => void] {
  const kept = useContext(KeptContext);
  const [value, setValue] = useState(() => (kept.has(key) ? (kept.get(key) as Value) : initial));
  function keep(next: Value): void {
    kept.set(key, next);
    setValue(next);
  }
  return [value, keep];
}
