import { fileURLToPath } from "node:url";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { sourceAliases } from "../../scripts/entries.ts";
import { gateway } from "../chat/plugin.ts";
import { reply } from "./server/scripted/reply.ts";

const system = "You help a person with their todo list. Answer briefly, in their language.";

export default defineConfig({
  plugins: [react(), gateway({ system, reply })],
  resolve: { alias: sourceAliases },
  envDir: fileURLToPath(new URL("../..", import.meta.url)),
  cacheDir: "../../node_modules/.vite/todo",
  server: { host: "127.0.0.1", port: 5248, strictPort: true, cors: false },
});
