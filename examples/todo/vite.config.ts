import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sourceAliases } from "../../scripts/entries.ts";
import { gateway } from "./server/plugin.ts";

export default defineConfig({
  plugins: [react(), gateway()],
  resolve: { alias: sourceAliases },
  envDir: fileURLToPath(new URL("../..", import.meta.url)),
  cacheDir: "../../node_modules/.vite/todo",
  server: { host: "127.0.0.1", port: 5248, strictPort: true, cors: false },
});
