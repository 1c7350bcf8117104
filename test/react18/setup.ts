import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { sep } from "node:path";
import { version } from "react";
import { version as domVersion } from "react-dom";
import { afterAll } from "vitest";

afterAll(() => {
  assert.match(version, /^18\.3\./);
  assert.match(domVersion, /^18\.3\./);
  // No package that the file used may have loaded the main install's React either.
  const loaded = Object.keys(createRequire(import.meta.url).cache)
    .map((file) => file.replaceAll(sep, "/"))
    .filter((file) => /\/node_modules\/react(-dom)?\//.test(file));
  assert.notDeepEqual(loaded, []);
  assert.deepEqual(
    loaded.filter((file) => !file.includes("/test/react18/")),
    [],
  );
});
