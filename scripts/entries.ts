import { fileURLToPath } from "node:url";
import manifest from "../package.json" with { type: "json" };

/** Each public entry's source file, by the name that users import. */
export const entries: Record<string, string> = Object.fromEntries(
  Object.entries(manifest.exports).flatMap(([subpath, target]) => {
    if (typeof target === "string") return [];
    const source = target.default.replace("./dist/", "../").replace(/\.js$/, ".ts");
    return [[`surehand${subpath.slice(1)}`, fileURLToPath(new URL(source, import.meta.url))]];
  }),
);

/** Lets the examples and tests import `surehand/…` by name, and get the source. */
export const sourceAliases = Object.entries(entries).map(([name, replacement]) => ({
  find: new RegExp(`^${name}$`),
  replacement,
}));
