import type { UIMessage } from "ai";
import { receiptOfOpen, withAnswers } from "../interrupted.js";
import { withStop } from "../turn.js";
import type { StoredTurn } from "./format.js";

/**
 * A stored turn as it is shown and sent, with a receipt for each call. While another tab is
 * carrying it out, the calls that have not started are left out, since they may yet run.
 */
export function restore(turn: StoredTurn, isLiveElsewhere: boolean): UIMessage[] {
  const messages = withAnswers(turn.messages, (part) => {
    const started = turn.started.find(({ toolCallId }) => toolCallId === part.toolCallId);
    return started || !isLiveElsewhere ? receiptOfOpen(part, started?.action) : undefined;
  });
  return turn.isLive && !isLiveElsewhere ? withStop(messages, true) : messages;
}
