import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { version } from "react";
import { afterAll } from "vitest";
import { FOLDER } from "./resolve.js";

const require = createRequire(import.meta.url);
const installed = require(fileURLToPath(`${FOLDER}node_modules/react/package.json`)).version;

afterAll(async () => {
  // Imported late, so that a test file can choose the timers that React DOM loads with.
  const { version: domVersion } = await import("react-dom");
  assert.equal(version, installed);
  assert.ok(domVersion.startsWith(installed));
  // No package that the file used may have loaded the main install's React either.
  const loaded = Object.keys(require.cache)
    .map((file) => pathToFileURL(file).href)
    .filter((file) => /\/node_modules\/react(-dom)?\//.test(file));
  assert.notDeepEqual(loaded, []);
  assert.deepEqual(
    loaded.filter((file) => !file.startsWith(FOLDER)),
    [],
  );
});
