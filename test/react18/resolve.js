export const REACT = /^react(-dom)?(\/|$)/;

/** Node's resolve hook: React is looked up from this folder, whoever imports it. */
export function resolve(specifier, context, nextResolve) {
  const parentURL = REACT.test(specifier) ? import.meta.url : context.parentURL;
  return nextResolve(specifier, { ...context, parentURL });
}
