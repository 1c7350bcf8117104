import { copy } from "../copy.ts";
import { STATUSES } from "../server/seed.ts";

export const statusChoices = STATUSES.map((id) => ({ id, name: copy.statuses[id] }));
