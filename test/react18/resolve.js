import { pathToFileURL } from "node:url";

export const REACT = /^react(-dom)?(\/|$)/;

/** The URL of the folder that React is installed in. test/package/reactVersions sets another. */
export const FOLDER =
  process.env.SUREHAND_REACT_FOLDER ?? `${pathToFileURL(import.meta.dirname).href}/`;

/** Node's resolve hook: React is looked up from that folder, whoever imports it. */
export function resolve(specifier, context, nextResolve) {
  const parentURL = REACT.test(specifier) ? FOLDER : context.parentURL;
  return nextResolve(specifier, { ...context, parentURL });
}
