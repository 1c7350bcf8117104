import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";

/** Runs the compiler on the samples that were extracted to `folder`, which is inside this one. */
export function typeCheck(folder) {
  const compilerOptions = { module: "preserve" };
  const config = { extends: "../../../tsconfig.json", compilerOptions, include: ["."] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  const command = ["node_modules/typescript/bin/tsc", "--project", folder];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
  return { status, stdout };
}
