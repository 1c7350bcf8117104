import { createRequestListener } from "@remix-run/node-fetch-server";
import type { Plugin } from "vite";
import { type Mode, MODES } from "../contract.ts";
import { createApi } from "./api.ts";
import { Network } from "./network.ts";

/** Serves the API under /api, on the page's own port, and its switch on Vite's socket. */
export function adminApi(): Plugin {
  return {
    name: "admin-api",
    configureServer(server) {
      const network = new Network();
      const listener = createRequestListener(
        createApi(network, (origin) => server.resolvedUrls?.local.includes(`${origin}/`) ?? false),
      );
      server.middlewares.use((request, response, next) =>
        request.url?.startsWith("/api/") ? listener(request, response) : next(),
      );

      server.ws.on("admin:get-mode", (_, client) => client.send("admin:mode", network.mode));
      server.ws.on("admin:set-mode", (mode: Mode) => {
        if (MODES.includes(mode)) network.mode = mode;
        server.ws.send("admin:mode", network.mode);
      });
    },
  };
}
