/** Reports the headers and then each piece of the body, even one that the SDK skips, such as a ping. */
export function withProgress(response: Response, onProgress: () => void): Response {
  onProgress();
  if (!response.body) return response;
  const watcher = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream) {
      onProgress();
      stream.enqueue(piece);
    },
  });
  return new Response(response.body.pipeThrough(watcher), response);
}
