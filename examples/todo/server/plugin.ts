import { createRequestListener } from "@remix-run/node-fetch-server";
import type { Plugin } from "vite";
import { type Provider, readProvider } from "./provider.ts";

/** Serves the gateway at /api/chat, on the page's own port. */
export function gateway(): Plugin {
  let provider: Provider | undefined;

  return {
    name: "todo-gateway",
    config({ envDir = false }, { mode }) {
      provider = readProvider(mode, envDir);
      // All that the page learns of the provider.
      return { define: { "import.meta.env.MODEL_NAME": JSON.stringify(provider?.model ?? "") } };
    },
    async configureServer(server) {
      // Loaded through Vite, so that `surehand/gateway` is the source and needs no build.
      const { createTodoGateway } = (await server.ssrLoadModule(
        "/server/gateway.ts",
      )) as typeof import("./gateway.ts");
      const handler = createTodoGateway(provider, (origin) =>
        (server.resolvedUrls?.local ?? []).some((url) => new URL(url).origin === origin),
      );
      server.middlewares.use("/api/chat", createRequestListener(handler));
    },
  };
}
