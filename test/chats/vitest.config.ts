import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/entries.ts";

// The recipes of docs/chats.md, on this folder's chat libraries.
export default defineConfig({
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
