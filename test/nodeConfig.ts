import { availableParallelism } from "node:os";
import { defineConfig, type TestUserConfig, type ViteUserConfig } from "vitest/config";
import { sourceAliases } from "../scripts/entries.ts";

/** Tests of our own checkers, which `npm run test:checkers` runs. */
export const CHECKER_TESTS = "test/**/*.checker.test.ts";

/** These must load React without the DOM that the other React tests share. */
const NEED_OWN_PROCESS = "{interleavings,{change,request,server}Interleavings,render,server}";

/**
 * Runs the test files in `test/<folders>` in Node. Loading jsdom and the library again for each file
 * would take longer than the tests do, so files share a process and `tidyUp.ts` runs after each.
 * Vitest starts a new process whenever the next file asks for another environment, so each project
 * keeps to one: a test that needs jsdom is a .tsx file.
 */
export function nodeConfig(
  {
    folders = "*",
    only = ["alone", "dom", "node"],
    ...vite
  }: ViteUserConfig & { folders?: string; only?: string[] },
  {
    setupFiles = [],
    ...options
  }: Omit<TestUserConfig, "setupFiles"> & { setupFiles?: string[] } = {},
) {
  const exclude = ["test/{browser,chats,package}/**", "**/node_modules/**", CHECKER_TESTS];
  const alone = `test/${folders}/**/${NEED_OWN_PROCESS}.test.tsx`;
  const projects = [
    { name: "alone", include: [alone], exclude },
    {
      name: "dom",
      include: [`test/${folders}/**/*.test.tsx`],
      exclude: [...exclude, alone],
      isolate: false,
    },
    { name: "node", include: [`test/${folders}/**/*.test.ts`], exclude, isolate: false },
  ];
  return defineConfig({
    resolve: { alias: sourceAliases },
    ...vite,
    test: {
      css: true,
      restoreMocks: true,
      // These only end a test that hangs. They are no measure of speed.
      testTimeout: 600_000,
      hookTimeout: 600_000,
      // One more than there are cores, because some tests wait for real timers and servers.
      maxWorkers: availableParallelism() + 1,
      ...options,
      setupFiles: ["test/setup.ts", "test/tidyUp.ts", ...setupFiles],
      projects: projects
        .filter(({ name }) => only.includes(name))
        .map((test) => ({ extends: true, test })),
    },
  });
}
