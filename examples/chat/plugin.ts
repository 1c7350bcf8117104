import { fileURLToPath } from "node:url";
import { createRequestListener } from "@remix-run/node-fetch-server";
import type { Plugin } from "vite";
import { type Provider, readProvider } from "./provider.ts";
import type { Script } from "./script.ts";

/** Serves the gateway at /api/chat, on the page's own port. */
export function gateway(script: Script): Plugin {
  let provider: Provider | undefined;

  return {
    name: "example-gateway",
    config({ envDir = false }, { mode }) {
      provider = readProvider(mode, envDir);
      // All that the page learns of the provider.
      return { define: { "import.meta.env.MODEL_NAME": JSON.stringify(provider?.model ?? "") } };
    },
    async configureServer(server) {
      // Loaded through Vite, so that `surehand/gateway` is the source and needs no build.
      const { createExampleGateway } = (await server.ssrLoadModule(
        fileURLToPath(new URL("gateway.ts", import.meta.url)),
      )) as typeof import("./gateway.ts");
      const handler = createExampleGateway(script, provider, (origin) =>
        (server.resolvedUrls?.local ?? []).some((url) => new URL(url).origin === origin),
      );
      server.middlewares.use("/api/chat", createRequestListener(handler));
    },
  };
}
