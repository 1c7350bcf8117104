import fc from "fast-check";

const { PROPERTY_RUNS, PROPERTY_SEED, PROPERTY_PATH } = process.env;

function integer(name: string, text: string | undefined) {
  if (!text) return undefined;
  if (!/^-?\d+$/.test(text)) throw new Error(`${name} must be a whole number, not "${text}".`);
  return Number(text);
}

const runs = integer("PROPERTY_RUNS", PROPERTY_RUNS);
const seed = integer("PROPERTY_SEED", PROPERTY_SEED);
if (runs < 1) throw new Error("PROPERTY_RUNS must be at least 1.");

/** Test options: a long run that was asked for has no time limit. */
export const UNHURRIED = runs === undefined ? {} : { timeout: 0 };

/** Whether the cases are the usual ones, of which a test can say what they must reach. */
export const USUAL_CASES = runs === undefined && seed === undefined && !PROPERTY_PATH;

/**
 * Checks `predicate` on `usualRuns` cases, the same ones each time. PROPERTY_RUNS and PROPERTY_SEED
 * choose others, and PROPERTY_PATH replays the `path` that a failure prints. If one value of
 * `arbitrary` holds several cases, `casesInEach` says how many.
 */
export function forAll(arbitrary, usualRuns: number, predicate, casesInEach = 1) {
  return fc.assert(fc.asyncProperty(arbitrary, predicate), {
    numRuns: Math.ceil((runs ?? usualRuns) / casesInEach),
    seed: seed ?? 1,
    ...(PROPERTY_PATH && { path: PROPERTY_PATH }),
  });
}

/** Names that mean something to JavaScript, the DOM or React, and nothing to JSON. */
export const awkwardName = fc.constantFrom(
  "__proto__",
  "constructor",
  "toJSON",
  "then",
  "length",
  "$$typeof",
  "nodeType",
  "nodeName",
  "",
);
