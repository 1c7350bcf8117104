import type { Obstacles } from "../../core/host.js";

/** As a model reads them. The devtools have them in other languages too. */
export const OBSTACLES: Obstacles = {
  notRendered: (what) =>
    `Its ${what} is detached: the ref is on ${what === "form" ? "no form" : "nothing"} that is rendered`,
  noTarget: (target, element, isValid) =>
    `The target "${target}" inside ${element} ${isValid ? "matches nothing" : "is not a valid selector"}`,
  mistake: (problem) => problem,
  detached: "is detached from the page",
  hidden: (by) => (by === undefined ? "is hidden" : `is hidden by ${by}`),
  behindModal: (modal) => `is behind the modal ${modal}`,
  inert: (inside) => (inside === undefined ? "is inert" : `is inert, inside ${inside}`),
  disabled: (by) => (by === undefined ? "is disabled" : `is disabled by ${by}`),
  readOnly: "is read-only",
  inFrame: (frame, cause) => `is in ${frame}, which ${cause}`,
  takesNoText: "takes no text",
  notCheckable: "is not a checkbox, a switch or a radio button",
  noOptions: "has no options to select",
  noForm: "belongs to no form",
  submitDisabled: (button) => `${button}, which submits the form, is disabled`,
};
