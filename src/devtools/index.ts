"use client";

export { Devtools, type DevtoolsProps } from "./Devtools.js";
export { type DevtoolsLabels, devtoolsLabels } from "./labels.js";
