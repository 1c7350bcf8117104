import { onDemand } from "./part.js";
import type { parts as presentParts } from "./parts.js";

/** What `parts.ts` becomes in a browser's bundle: each part is downloaded when it is first needed. */
export const parts: typeof presentParts = {
  execution: onDemand(() => import("./call/execution.js")),
  readPage: onDemand(() => import("./query/read.js")),
};
