import { kindOf } from "../actions/declaration.js";
import type { ValidCall } from "../call/call.js";
import type { ConfirmRequest } from "../executor.types.js";

/** What a request says of the call that it is about. An element tool's control is outlined meanwhile. */
export function subjectOf(
  { callId, caller, undoes, held: { found } }: ValidCall,
  signal: AbortSignal,
): Pick<ConfirmRequest, "callId" | "caller" | "action" | "undoes" | "signal"> {
  const { declared, element } = found.owner;
  const unhighlight = element?.highlight();
  if (unhighlight) signal.addEventListener("abort", unhighlight);
  return {
    callId,
    caller,
    action: {
      id: declared.id,
      description: declared.desc,
      kind: kindOf(declared),
      ...(found.row !== undefined && { record: found.row }),
    },
    ...(undoes !== undefined && { undoes }),
    signal,
  };
}

export function declining({ send }: ValidCall, signal: AbortSignal): ConfirmRequest["decline"] {
  return (reason?: unknown) => {
    // `onClick={request.decline}` passes an event, which is no reason.
    const detail = typeof reason === "string" && { detail: reason };
    if (!signal.aborted) send({ type: "confirm.declined", ...detail });
  };
}
