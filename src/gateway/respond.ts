import { UI_MESSAGE_STREAM_HEADERS, type UIMessageChunk } from "ai";
import { createActor } from "xstate";
import { keepAliveMachine } from "../../machines/keepAlive.js";

/** A comment, which every reader of server-sent events skips. */
const KEEP_ALIVE = ": keep-alive\n\n";

/** Streams a reply as server-sent events, and fills its silences with keep-alives. */
export function respond(
  request: Request,
  stallMs: number,
  reply: (gone: AbortSignal) => AsyncGenerator<UIMessageChunk>,
): Response {
  // Servers report a disconnect by aborting the request's signal or by cancelling the response.
  // Next.js's edge runtime has no `AbortSignal.any` to join the two.
  const gone = new AbortController();
  // Names the request, which keeps it alive: Node's stops following its signal once collected.
  const leave = (): void => gone.abort(request.signal.reason);
  if (request.signal.aborted) leave();
  else request.signal.addEventListener("abort", leave);

  const encoder = new TextEncoder();
  const body = new ReadableStream<Uint8Array>({
    // Not in `pull`, which the server calls from outside the request's async context. The app's
    // callbacks and middleware need that context for tracing, and for Next.js's `after`.
    async start(controller) {
      function send(text: string): void {
        if (!gone.signal.aborted) controller.enqueue(encoder.encode(text));
      }
      const machine = keepAliveMachine.provide({
        actions: { sendKeepAlive: () => send(KEEP_ALIVE) },
      });
      const keepAlive = createActor(machine, { input: stallMs }).start();
      try {
        for await (const chunk of reply(gone.signal)) {
          send(`data: ${JSON.stringify(chunk)}\n\n`);
          keepAlive.send({ type: "chunk.sent" });
        }
        send("data: [DONE]\n\n");
        // This throws if the response was cancelled, which a cancelled stream ignores.
        controller.close();
      } finally {
        keepAlive.stop();
      }
    },
    cancel: leave,
  });
  // A proxy that compresses the stream would hold the keep-alives back.
  const headers = { ...UI_MESSAGE_STREAM_HEADERS, "cache-control": "no-cache, no-transform" };
  return new Response(body, { headers });
}
