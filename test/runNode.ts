import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Runs Node in the checkout, and gives its exit code and all that it printed. */
export function runNode(args, options) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: root,
    encoding: "utf8",
    ...options,
  });
  return { status, output: stdout + stderr };
}
