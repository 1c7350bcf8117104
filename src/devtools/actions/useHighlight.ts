import { type DOMAttributes, useEffect, useState } from "react";
import { useHost } from "../../react/context.js";

// Enough for the rows of a row action that one screen shows.
const MAX_OUTLINED = 100;

/** Handlers that outline an action's controls while the pointer, or the keyboard, is on its card. */
export function useHighlight(actionId: string): DOMAttributes<HTMLElement> {
  const host = useHost();
  const [isOn, setIsOn] = useState(false);

  useEffect(() => {
    if (!isOn) return undefined;
    const owners = [...host.ownersOf(actionId)].slice(0, MAX_OUTLINED);
    const stops = owners.map(({ element }) => element?.highlight());
    return () => stops.forEach((stop) => stop?.());
  }, [host, actionId, isOn]);

  return {
    onPointerEnter: () => setIsOn(true),
    onPointerLeave: () => setIsOn(false),
    // From here on the call outlines its own row.
    onSubmitCapture: () => setIsOn(false),
    onFocus: ({ target }) => setIsOn((wasOn) => wasOn || target.matches(":focus-visible")),
    onBlur: ({ currentTarget }) => setIsOn(currentTarget.matches(":hover")),
  };
}
