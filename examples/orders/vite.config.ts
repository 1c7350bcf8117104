import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sourceAliases } from "../../scripts/entries.ts";
import { ordersApi } from "./server/plugin.ts";

export default defineConfig({
  plugins: [react(), ordersApi()],
  resolve: { alias: sourceAliases },
  cacheDir: "../../node_modules/.vite/orders",
  server: { host: "127.0.0.1", port: 5250, strictPort: true, cors: false },
});
