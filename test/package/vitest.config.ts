import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/entries.ts";

// The package as a user installs it. These tests need git and a package registry.
// The time-outs only end a hang. In CI, these tests share the machine with the browser tests.
const shared = { testTimeout: 900_000, hookTimeout: 900_000 };

export default defineConfig({
  test: {
    globalSetup: "test/package/pack.ts",
    projects: [
      {
        resolve: { alias: sourceAliases },
        test: { ...shared, name: "package", include: ["test/package/*.test.ts"] },
      },
      { test: { ...shared, name: "next", include: ["test/package/next/*.test.ts"] } },
    ],
  },
});
