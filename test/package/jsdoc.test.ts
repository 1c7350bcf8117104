import { mkdtempSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import manifest from "../../package.json" with { type: "json" };
import { tarball } from "./app.ts";
import { run } from "./run.ts";

const RE_EXPORT = /^export (?:type )?\{([^}]*)\} from "(.*)\.js";$/gm;

let unpacked;
beforeAll(async () => {
  const folder = mkdtempSync(join(dirname(tarball), "types-"));
  await run(folder, "tar", "-xzf", tarball);
  unpacked = join(folder, "package");
});

/** Each name of an entry, with the comment that an editor shows for it. */
function commentsOf(entry) {
  const text = readFileSync(entry, "utf8");
  // Any other form of export would go unchecked.
  expect(text.replace(RE_EXPORT, "")).not.toContain("export ");
  return [...text.matchAll(RE_EXPORT)].flatMap(([, list, from]) => {
    const declarations = readFileSync(join(dirname(entry), `${from}.d.ts`), "utf8");
    return [...list.matchAll(/(?:type )?(\w+)(?: as \w+)?/g)].map(([, name]) => {
      const at = declarations.search(new RegExp(`^export (declare )?\\w+ ${name}\\b`, "m"));
      const before = declarations.slice(0, Math.max(at, 0));
      return { name, comment: before.endsWith("*/\n") ? before.split("/**").at(-1) : "" };
    });
  });
}

const entries = Object.entries(manifest.exports).flatMap(([path, target]) =>
  typeof target === "string" ? [] : [[path, target.types]],
);

test.each(entries)("every name of %s has a description and an example", (_, types) => {
  const names = commentsOf(join(unpacked, types));
  expect(names).not.toEqual([]);
  const lacking = names.filter(({ comment }) => !/\w[^]*@example[\s*]+[^\s*/]/.test(comment));
  expect(lacking.map(({ name }) => name)).toEqual([]);
});
