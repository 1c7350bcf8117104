import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sourceAliases } from "../../scripts/entries.ts";
import { gateway } from "../chat/plugin.ts";
import { adminApi } from "./server/plugin.ts";
import { script } from "./server/script.ts";

export default defineConfig({
  plugins: [react(), gateway(script), adminApi()],
  resolve: { alias: sourceAliases },
  envDir: fileURLToPath(new URL("../..", import.meta.url)),
  cacheDir: "../../node_modules/.vite/admin",
  server: { host: "127.0.0.1", port: 5252, strictPort: true, cors: false },
});
