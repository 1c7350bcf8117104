import { createGateway } from "surehand/gateway";
import { addTask, chunksOf, post, user } from "../gateway/harness.ts";
import type { Dialect } from "./dialects/dialect.ts";
import { mockProvider, type Script } from "./mockProvider.ts";

/** The gateway, in front of a provider's real adapter and a scripted model. */
export function setUp(dialect: Dialect, script: Script = ["Done."], options = {}) {
  const provider = mockProvider(dialect, script);
  const gateway = createGateway({ model: provider.model, authorize: () => true, ...options });
  return {
    provider,
    gateway,
    /** Sends a request as the page would, and gives the chunks of the reply. */
    ask: async (messages = [user("Hi")], rest = {}) =>
      chunksOf(await gateway(post({ messages, tools: [addTask], ...rest }))),
  };
}
