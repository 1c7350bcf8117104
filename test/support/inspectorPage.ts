import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll } from "vitest";

// What Stately's page does, less the drawing: it says that it is there, and takes what comes.
const RECEIVER = `<script>
  window.received = [];
  addEventListener("message", ({ data }) => received.push(data));
  opener.postMessage({ type: "@statelyai.connected" }, "*");
</script>`;

/** Serves a stand-in for the inspector's hosted page on loopback. The result gives its URL. */
export function serveInspectorPage() {
  const server = createServer((_, response) =>
    response.setHeader("content-type", "text/html").end(RECEIVER),
  );
  beforeAll(() => once(server.listen(0, "127.0.0.1"), "listening"));
  afterAll(() => void server.close());
  return () => `http://127.0.0.1:${server.address().port}/`;
}
