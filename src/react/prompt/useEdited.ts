import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import type { ConfirmRequest } from "../../core/index.js";

/** The arguments as they stand in the prompt, and what they would do. */
export type Edited = Pick<ConfirmRequest, "args"> & {
  summary?: ConfirmRequest["summary"] | undefined;
  changes?: ConfirmRequest["changes"] | undefined;
};

/**
 * Follows the person's edits, through the function that it returns. There is no summary and there
 * are no changes while an edit is invalid or still being checked, since the old ones would mislead.
 */
export function useEdited(request: ConfirmRequest): [Edited, (args: Edited["args"]) => void] {
  const [edited, setEdited] = useState<Edited>();
  const latest = useRef<unknown>(undefined);

  function onEdit(args: Edited["args"]): void {
    if (request.summary === undefined && !request.changes) return;
    latest.current = args;
    setEdited({ args });
    void Promise.all([
      request.summary === undefined ? undefined : request.summarize(args),
      request.changes && request.preview(args),
    ]).then(([summary, changes]) => {
      // Rendered before the browser paints, so that typing does not make them flicker.
      if (latest.current === args) flushSync(() => setEdited({ args, summary, changes }));
    });
  }

  return [edited ?? request, onEdit];
}
