import { type ReactElement, useState } from "react";
import { useElementTool } from "surehand/react";
import { copy } from "./copy.ts";

export function Terms(): ReactElement {
  const [isAccepted, setIsAccepted] = useState(false);
  const checkbox = useElementTool({
    id: "accept_terms",
    desc: "Have the person accept the bank's terms.",
    handoff: copy.tools.tickBox,
    available: () => !isAccepted || "The terms are already accepted",
    expect: { desc: "The terms are accepted", check: () => isAccepted },
  });
  return (
    <label>
      <input
        ref={checkbox}
        type="checkbox"
        checked={isAccepted}
        onChange={({ target }) => setIsAccepted(target.checked)}
      />{" "}
      {copy.terms}
    </label>
  );
}
