import { createRequestListener } from "@remix-run/node-fetch-server";
import type { Plugin } from "vite";
import { createApi } from "./api.ts";

/** Serves the API under /api, on the page's own port. */
export function ordersApi(): Plugin {
  return {
    name: "orders-api",
    configureServer(server) {
      const listener = createRequestListener(
        createApi((origin) => server.resolvedUrls?.local.includes(`${origin}/`) ?? false),
      );
      server.middlewares.use((request, response, next) =>
        request.url?.startsWith("/api/") ? listener(request, response) : next(),
      );
    },
  };
}
