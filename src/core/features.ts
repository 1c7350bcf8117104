import * as approval from "./approval/asking.js";
import * as flow from "./flow/startFlow.js";
import * as many from "./many/many.js";
import { present } from "./part.js";
import * as resources from "./resources/calledRows.js";
import * as secrets from "./secrets/vault.js";
import * as undo from "./undo/undo.js";

/** The parts that only some declarations need. As with `parts.ts`, a browser gets another file. */
export const features = {
  approval: present(approval),
  flow: present(flow),
  many: present(many),
  resources: present(resources),
  secrets: present(secrets),
  undo: present(undo),
};
