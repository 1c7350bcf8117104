import { defineConfig } from "vitest/config";
import { sourceAliases } from "./scripts/entries.ts";

// The tests that need nothing but Node. A file asks for jsdom in its first line.
export default defineConfig({
  resolve: { alias: sourceAliases },
  test: {
    include: ["test/**/*.test.{ts,tsx}"],
    exclude: ["test/browser/**", "test/package/**", "**/node_modules/**"],
    setupFiles: ["test/setup.ts"],
    css: true,
    restoreMocks: true,
    testTimeout: 30_000,
  },
});
