// The part that a call loads when it has to ask the person.
export { createApproval } from "./approval.js";
export { createHandoff } from "./handoff.js";
