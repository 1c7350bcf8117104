import * as execution from "./call/execution.js";
import { present } from "./part.js";
import * as readPage from "./query/read.js";

/**
 * Outside a browser there is no download to save, so all parts are present, and a test never waits
 * for one. The package's `browser` field has bundlers replace this file with `parts.browser.ts`.
 */
export const parts = {
  execution: present(execution),
  readPage: present(readPage),
};
