import { defineConfig } from "vitest/config";

// The package as a user installs it. These tests need git and a package registry.
const shared = { testTimeout: 300_000, hookTimeout: 300_000 };

export default defineConfig({
  test: {
    globalSetup: "test/package/pack.ts",
    projects: [
      { test: { ...shared, name: "package", include: ["test/package/*.test.ts"] } },
      { test: { ...shared, name: "next", include: ["test/package/next/*.test.ts"] } },
    ],
  },
});
