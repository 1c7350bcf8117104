import { type Fields, objectAt } from "./fields.js";
import { malformed, Refusal } from "./refusal.js";

// Far more than any call or receipt has, and far less than overflows JSON.stringify.
const MAX_DEPTH = 256;

export async function readBody(request: Request, maxBytes: number): Promise<Fields> {
  // Another site can post a form or plain text with the person's cookies, but JSON needs a preflight.
  if (!/^application\/json\s*(;|$)/i.test(request.headers.get("content-type") ?? "")) {
    throw new Refusal(415, "The request must be sent as application/json.");
  }
  if (Number(request.headers.get("content-length")) > maxBytes) throw tooLarge(maxBytes);
  if (request.bodyUsed) {
    throw new Error("The request's body was already read. Read request.clone() instead.");
  }

  const body: unknown = await new Response(request.body?.pipeThrough(limitTo(maxBytes)))
    .json()
    .catch((error: unknown) => {
      throw error instanceof Refusal ? error : malformed("the body is not JSON");
    });
  if (isDeeperThan(MAX_DEPTH, body)) throw malformed(`it nests more than ${MAX_DEPTH} levels deep`);
  return objectAt("the body", body);
}

function limitTo(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.byteLength;
      if (bytes > maxBytes) throw tooLarge(maxBytes);
      controller.enqueue(chunk);
    },
  });
}

function tooLarge(maxBytes: number): Refusal {
  return new Refusal(413, `The conversation is larger than ${maxBytes} bytes. Start a new one.`);
}

function isDeeperThan(levels: number, value: unknown): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((child) => isDeeperThan(levels - 1, child));
}
