import { isToolUIPart, type UIMessage } from "ai";
import { useState } from "react";
import { clip, findRecord, type Host, recordTypeOf } from "../../core/host.js";
import { useHost } from "../../react/context.js";
import { receiptOf } from "../turn.js";

/**
 * Gives a record's label: from the page, or else from the conversation, since the record may have
 * been deleted. Each is kept once found. A record with no label goes by its id.
 */
export function useRecordNames(messages: UIMessage[]): (toolName: string, id: string) => string {
  const host = useHost();
  const [found] = useState(() => new Map<string, string>());
  return (toolName, id) => {
    const key = JSON.stringify([toolName, id]);
    const known = found.get(key);
    if (known !== undefined) return known;
    const [owner] = host.ownersOf(toolName);
    const type = owner && recordTypeOf(owner.declared);
    const label = labelOnPage(host, id, type) ?? labelInReceipts(messages, id, type);
    if (label === undefined) return id;
    found.set(key, clip(label, 200));
    return clip(label, 200);
  };
}

function labelOnPage({ page }: Host, id: string, type: string | undefined): string | undefined {
  try {
    const label = findRecord(page, id, type)?.label;
    return label && String(page.secrets.vault?.mask(label) ?? label);
  } catch {
    // The call itself reports a record that cannot be read.
    return undefined;
  }
}

function labelInReceipts(
  messages: UIMessage[],
  id: string,
  type: string | undefined,
): string | undefined {
  return messages
    .flatMap(({ parts }) => parts.filter(isToolUIPart))
    .flatMap((part) => receiptOf(part)?.changed?.records?.removed ?? [])
    .findLast((it) => it.id === id && (type === undefined || it.type === type))?.label;
}
