import { UI_MESSAGE_STREAM_HEADERS, type UIMessageChunk } from "ai";

/** A comment, which every reader of server-sent events skips. */
const KEEP_ALIVE = ": keep-alive\n\n";

/**
 * Streams a reply as server-sent events. A silence is filled every `keepAliveMs`, so that neither a
 * proxy nor the page gives up on a model that is thinking.
 */
export function respond(
  request: Request,
  keepAliveMs: number,
  reply: (gone: AbortSignal) => AsyncGenerator<UIMessageChunk>,
): Response {
  // Servers report a disconnect by aborting the request's signal or by cancelling the response.
  // Next.js's edge runtime has no `AbortSignal.any` to join the two.
  const gone = new AbortController();
  const chunks = reply(gone.signal);
  const encoder = new TextEncoder();
  let isCancelled = false;

  function leave(): void {
    // Names the request, which keeps it alive: Node's stops following its signal once collected.
    gone.abort(request.signal.reason);
    // Nobody may read on, so the reply would never reach its clean-up.
    void chunks.return(undefined);
  }
  if (request.signal.aborted) leave();
  else request.signal.addEventListener("abort", leave);

  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const send = (text: string): void => {
        if (!isCancelled) controller.enqueue(encoder.encode(text));
      };
      const timer = setInterval(() => send(KEEP_ALIVE), keepAliveMs);
      const next = await chunks.next().finally(() => clearInterval(timer));
      send(`data: ${next.done ? "[DONE]" : JSON.stringify(next.value)}\n\n`);
      if (next.done && !isCancelled) controller.close();
    },
    cancel() {
      isCancelled = true;
      leave();
    },
  });
  // A proxy that compresses the stream would hold the keep-alives back.
  const headers = { ...UI_MESSAGE_STREAM_HEADERS, "cache-control": "no-cache, no-transform" };
  return new Response(body, { headers });
}
