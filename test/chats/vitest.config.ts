import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/entries.ts";

/** CopilotKit takes models of AI SDK 6, which the main install has. assistant-ui needs this folder's 7. */
const sdk6 = {
  name: "ai-sdk-6",
  enforce: "pre",
  resolveId(id, importer, options) {
    if (id === "ai" && importer.endsWith("?ai6"))
      return this.resolve(id, fileURLToPath(new URL("../setup.ts", import.meta.url)), options);
  },
};

// The recipes of docs/chats.md, on this folder's chat libraries.
export default defineConfig({
  plugins: [sdk6],
  resolve: { alias: sourceAliases },
  test: {
    include: ["test/chats/*.test.tsx"],
    environment: "jsdom",
    setupFiles: ["test/setup.ts"],
    env: { COPILOTKIT_TELEMETRY_DISABLED: "true", DO_NOT_TRACK: "1" },
    // These import stylesheets, which Node cannot load.
    server: { deps: { inline: [/@copilotkit\/react-core/, /streamdown/] } },
    restoreMocks: true,
    unstubGlobals: true,
    // This only ends a test that hangs. It is no measure of speed.
    testTimeout: 120_000,
  },
});
