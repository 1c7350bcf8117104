import { type ReactElement, useState } from "react";
import { useElementTool } from "surehand/react";

export function Terms(): ReactElement {
  const [isAccepted, setIsAccepted] = useState(false);
  const checkbox = useElementTool({
    id: "accept_terms",
    desc: "Have the person accept the bank's terms.",
    handoff: "Tick the box to accept the bank's terms",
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
      I accept the bank’s terms
    </label>
  );
}
