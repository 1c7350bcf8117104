import { defineConfig } from "vitest/config";

// The package as a user installs it. These tests need git and a package registry.
export default defineConfig({
  test: {
    include: ["test/package/*.test.ts"],
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
