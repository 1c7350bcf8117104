import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/entries.ts";
import { CHECKER_TESTS } from "../nodeConfig.ts";

// These show that our checkers catch what they should. They test nothing that users get.
export default defineConfig({
  resolve: { alias: sourceAliases },
  test: { include: [CHECKER_TESTS], testTimeout: 120_000, hookTimeout: 120_000 },
});
