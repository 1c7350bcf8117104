import { STATUSES } from "../../contract.ts";
import { copy } from "../copy.ts";

export const statusChoices = STATUSES.map((id) => ({ id, name: copy.statuses[id] }));
