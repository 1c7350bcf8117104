import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { expect, test } from "vitest";
import { root } from "../runNode.ts";

const docs = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const prose = (path) => readFileSync(path, "utf8").replace(/^```[^]*?^```$/gm, "");

/** As GitHub makes them from headings. */
const anchorsOf = (path) =>
  Array.from(prose(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

const pages = ["README.md", "CHANGELOG.md", ...docs.map((name) => `docs/${name}`)];
const isPacked = (path) =>
  /^(README\.md|CHANGELOG\.md|LICENSE|docs\/.*)$/.test(relative(root, path));

test.each(pages)("the links of %s work, in the tarball too", (page) => {
  const from = join(root, page);
  const links = prose(from).matchAll(/(?:\]\(|src=")(?!https?:)([^)"#]*)(?:#([^)]*))?[)"]/g);
  const broken = [...links].filter(([, file, anchor]) => {
    const path = file ? join(dirname(from), file) : from;
    return !existsSync(path) || !isPacked(path) || (anchor && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README leads to every page", () => {
  const readme = prose(join(root, "README.md"));
  expect(docs.filter((name) => !readme.includes(`(docs/${name}`))).toEqual([]);
});

test.each(pages)("the repository's paths that %s names exist", (page) => {
  const paths = prose(join(root, page)).matchAll(/`((?:examples|src\/core|test)\/[\w./-]*)`/g);
  expect([...paths].map(([, path]) => path).filter((it) => !existsSync(join(root, it)))).toEqual(
    [],
  );
});
