// The part that a `many` action loads.
export { askForEachRow, screenRows } from "./screen.js";
export { startRows } from "./startRows.js";
