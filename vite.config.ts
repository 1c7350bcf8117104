import { defineConfig } from "vite";
import { entries } from "./scripts/entries.ts";

// The library's build: one file for each module, so that an app pays only for what it imports.
export default defineConfig({
  oxc: { jsx: { development: false } },
  build: {
    lib: {
      entry: Object.values(entries),
      formats: ["es"],
    },
    target: "es2023",
    // `light-dark()` is kept as written: lowered, it would ignore `--surehand-color-scheme`.
    cssTarget: "chrome123",
    cssMinify: true,
    minify: false,
    rolldownOptions: {
      external: /^[@a-z](?!:)/i,
      // With one file for each module, "use client" stays where it is written.
      checks: { moduleLevelDirective: false },
      output: { preserveModules: true, preserveModulesRoot: ".", entryFileNames: "[name].js" },
    },
  },
});
