import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { inject } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { run } from "./run.ts";

export const tarball = inject("tarball");

/** A package at the range that this project develops against, or else its latest. */
export const current = (name) => `${name}@${manifest.devDependencies[name] ?? "latest"}`;

/** Runs `npm install` with these arguments in an empty folder, then copies a fixture there. */
export async function installApp(args, fixture = "consumer") {
  const folder = mkdtempSync(join(dirname(tarball), "app-"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  await run(folder, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...args);
  cpSync(join(import.meta.dirname, fixture), folder, { recursive: true });
  return folder;
}
