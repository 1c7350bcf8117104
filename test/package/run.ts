import { execFile } from "node:child_process";
import { promisify } from "node:util";

/** Vitest's NODE_ENV is no part of a user's shell. */
export const userEnv = { ...process.env, NODE_ENV: undefined, NEXT_TELEMETRY_DISABLED: "1" };

/** Gives what a command printed. If it fails, the error holds that too. */
export async function run(cwd, command, ...args) {
  try {
    return (await promisify(execFile)(command, args, { cwd, env: userEnv })).stdout.trim();
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}
