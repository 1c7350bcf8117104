import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { sourceAliases } from "../../scripts/entries.ts";
import main from "../../vitest.config.ts";
import { FOLDER } from "./resolve.js";

const modules = fileURLToPath(new URL("node_modules/", FOLDER));

// Every React test that runs in Node, on this folder's React 18.
export default defineConfig({
  resolve: {
    alias: [...sourceAliases, { find: /^(react(?:-dom)?)(?=\/|$)/, replacement: `${modules}$1` }],
  },
  test: {
    ...main.test,
    include: ["test/**/*.test.tsx"],
    setupFiles: ["test/setup.ts", "test/react18/setup.ts"],
    execArgv: ["--import", new URL("redirect.js", import.meta.url).href],
  },
});
