import { once } from "node:events";
import { createInspector } from "@statelyai/sdk/inspect";
import { createNodeInspectionRelay } from "@statelyai/sdk/node-relay";
import { INSPECTION_PROTOCOL_VERSION } from "@statelyai/sdk/protocol";
import { callMachine } from "surehand/machines";
import { expect, onTestFinished, test, vi } from "vitest";
import { WebSocket } from "ws";
import * as z from "zod";
import { shop } from "../support/shop.ts";

/** A shop whose calls go through the SDK's own relay, on loopback, to a viewer. */
async function viewedShop() {
  // Node 20 has none of its own.
  vi.stubGlobal("WebSocket", WebSocket);
  onTestFinished(() => void vi.unstubAllGlobals());
  const relay = createNodeInspectionRelay({ host: "127.0.0.1", port: 0 });
  await relay.start();
  const inspector = createInspector({ url: relay.url, autoOpen: false });
  onTestFinished(() => (inspector.destroy(), relay.stop()));
  await inspector.ready;

  const received = [];
  const viewer = new WebSocket(inspector.relayUrl);
  viewer.addEventListener("message", ({ data }) => received.push(JSON.parse(data)));
  await once(viewer, "open");
  const protocolVersion = INSPECTION_PROTOCOL_VERSION;
  viewer.send(JSON.stringify({ type: "@statelyai.register", role: "viewer", protocolVersion }));
  await once(viewer, "message");

  const of = (kind) => received.filter(({ type }) => type === `@statelyai.system.${kind}`);
  return { ...shop({ inspector }), received, of };
}

test("a viewer gets a call's chart, events, context and receipt, with secrets masked", async () => {
  const { executor, pay, of, received, errors } = await viewedShop();
  pay({ params: z.object({ pin: z.string() }), sensitive: ["pin"] });
  const receipt = await executor.call("pay", { record: "a", pin: "hunter2" });
  await expect.poll(() => of("actorStopped")).toHaveLength(1);

  const [{ actorId, machine }] = of("actorRegistered");
  expect(actorId).toMatch(/^pay \(call-1\) /);
  expect(machine.states).toEqual(callMachine.config.states);
  expect(of("actorEvent").at(-1).event.type).toBe("diff.done");
  expect(of("actorSnapshot").at(-1).snapshot).toEqual({
    status: "done",
    value: "succeeded",
    context: executor.calls()[0].actor.getSnapshot().context,
    output: receipt,
  });
  expect(of("actorSnapshot").at(-1).snapshot.context.args.pin).toBe("[masked]");
  expect(JSON.stringify(received)).not.toContain("hunter2");
  expect(errors).toEqual([]);
});

test("a viewer gets rows under their call, and tells apart two calls of one name", async () => {
  const { executor, pay, of } = await viewedShop();
  pay({ many: true });
  await executor.call("pay", { records: ["a"] }, { callId: "k", caller: "one" });
  await executor.call("pay", { records: ["b"] }, { callId: "k", caller: "two" });
  await expect.poll(() => of("actorStopped")).toHaveLength(6);

  const actors = of("actorRegistered");
  const indexOf = (id) => actors.findIndex(({ sessionId }) => sessionId === id);
  expect(actors.map(({ parentSessionId }) => indexOf(parentSessionId))).toEqual([
    -1, 0, 0, -1, 3, 3,
  ]);
});
