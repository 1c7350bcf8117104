import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import manifest from "../../package.json" with { type: "json" };
import { root } from "../runNode.ts";
import { run } from "./run.ts";

/** Builds and packs once for all test files, in a folder that also holds the apps they install. */
export default async function pack(project) {
  const scratch = mkdtempSync(join(tmpdir(), "surehand-"));
  await run(root, "npm", "pack", "--pack-destination", scratch);
  project.provide("tarball", join(scratch, `${manifest.name}-${manifest.version}.tgz`));
  return () => rm(scratch, { recursive: true });
}
