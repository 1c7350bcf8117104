import { playwright } from "@vitest/browser-playwright";
import { defineConfig } from "vitest/config";
import { findChromium } from "../../scripts/chromium.ts";
import { entries, sourceAliases } from "../../scripts/entries.ts";
import { taskCommands, taskServer } from "./taskServer.ts";
import { type Engine, webDriver } from "./webDriver.ts";

// `npm run test:engines` sets this to each engine in turn.
const engine = (process.env.SUREHAND_ENGINE ?? "chromium") as "chromium" | Engine;
const provider =
  engine === "chromium"
    ? playwright({ launchOptions: { executablePath: findChromium() } })
    : webDriver(engine);

export default defineConfig({
  test: {
    // The library is bundled once, at the start, so watching would test old code.
    watch: false,
    projects: [
      // Components, with the test itself running inside the browser.
      {
        resolve: { alias: sourceAliases },
        plugins: [taskServer],
        optimizeDeps: {
          entries: ["test/browser/widgets/*.test.tsx"],
          // Served from source, the library is about 400 more requests for each test file.
          include: Object.keys(entries).filter((name) => !/gateway|evals/.test(name)),
          // Vite would not notice that the library's source has changed.
          force: true,
        },
        test: {
          name: "widgets",
          include: ["test/browser/widgets/*.test.tsx"],
          setupFiles: ["test/setup.ts"],
          sequence: { groupOrder: 1 },
          // Frames of one page would take the focus from one another.
          fileParallelism: false,
          browser: {
            enabled: true,
            headless: true,
            // The first page waits for the bundling, which takes long on a busy machine.
            connectTimeout: 300_000,
            screenshotFailures: false,
            viewport: { width: 1000, height: 700 },
            provider,
            commands: taskCommands,
            instances: [{ browser: engine }],
          },
        },
      },
      // The examples, served as `npm start` serves them and driven from Node.
      {
        resolve: { alias: sourceAliases },
        test: {
          name: "apps",
          include: ["test/browser/apps/*.test.ts"],
          // Both projects spend much of their time waiting. Each has its own browser, so they run at once.
          sequence: { groupOrder: 1 },
          fileParallelism: false,
          testTimeout: 60_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
