import type { features as presentFeatures } from "./features.js";
import { onDemand } from "./part.js";

export const features: typeof presentFeatures = {
  approval: onDemand(() => import("./approval/asking.js")),
  flow: onDemand(() => import("./flow/startFlow.js")),
  many: onDemand(() => import("./many/many.js")),
  resources: onDemand(() => import("./resources/calledRows.js")),
  secrets: onDemand(() => import("./secrets/vault.js")),
  undo: onDemand(() => import("./undo/undo.js")),
};
