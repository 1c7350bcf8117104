import type { UIMessageChunk } from "ai";

/** Gives an id back the first time it is asked for, and after that with `__2`, `__3`, … appended. */
export type ClaimId = (id: string) => string;

export function createIdClaims(): ClaimId {
  // Each id in use, with its last suffix, so that many repeats take linear time.
  const taken = new Map<string, number>();
  return (id) => {
    let suffix = taken.get(id) ?? 1;
    let free = id;
    while (taken.has(free)) free = `${id}__${++suffix}`;
    taken.set(free, 1).set(id, suffix);
    return free;
  };
}

/** `useChat` finds a call by its id, so a repeated id would overwrite the earlier call's result. */
export async function* renameRepeatedIds(
  chunks: AsyncIterable<UIMessageChunk>,
  claim: ClaimId,
): AsyncGenerator<UIMessageChunk> {
  // By the model's id: the calls whose arguments are still arriving, oldest first.
  const open = new Map<string, string[]>();

  for await (const chunk of chunks) {
    if (!("toolCallId" in chunk)) {
      yield chunk;
      continue;
    }
    const id = chunk.toolCallId;
    const started = open.get(id) ?? [];
    open.set(id, started);

    switch (chunk.type) {
      case "tool-input-start":
      case "tool-input-delta":
        if (chunk.type === "tool-input-start") started.push(claim(id));
        yield { ...chunk, toolCallId: started.at(-1) ?? id };
        break;
      case "tool-input-available":
      case "tool-input-error":
        yield { ...chunk, toolCallId: started.shift() ?? claim(id) };
        break;
      default:
      // No tool runs on the server, so an output here only repeats a `tool-input-error`.
    }
  }
}
