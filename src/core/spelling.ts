/** What other libraries call the keys of an action. */
const SYNONYMS = new Map([
  ["id", /^name$/],
  ["desc", /^description$/],
  ["params", /^(parameters|(input)?schema)$/i],
  ["run", /^(execute|handler)$/],
]);

/** The known key that `key` resembles, in any case: shuffled, or within one typo, or two for a long key. */
export function nearKey(key: string, known: readonly string[]): string | undefined {
  // `confirmation` and `expectation` are the nouns of two safeguards.
  const given = key.toLowerCase().replace(/ation$/, "");
  const lettersOf = (word: string): string => word.split("").sort().join();
  return known.find((name) => {
    const meant = name.toLowerCase();
    const isShuffled = meant.length > 4 && lettersOf(given) === lettersOf(meant);
    return isShuffled || isWithin(meant.length > 6 ? 2 : 1, given, meant);
  });
}

/** A typo adds, drops or replaces one letter, or swaps two. */
function isWithin(typos: number, given: string, meant: string): boolean {
  const skip = (inGiven: number, inMeant: number, cost = 1): boolean =>
    typos >= cost && isWithin(typos - cost, given.slice(inGiven), meant.slice(inMeant));
  if (given[0] === meant[0]) return !given || skip(1, 1, 0);
  const isSwap = given[0] === meant[1] && given[1] === meant[0];
  return skip(1, 1) || skip(1, 0) || skip(0, 1) || (isSwap && skip(2, 2));
}

/**
 * Describes the first key that is not `known`, whatever its value. `place` says where the keys are,
 * such as " in `expect`", and the advice chooses among the `offered` keys.
 */
export function unknownKeyProblem(
  object: unknown,
  known: readonly string[],
  place = "",
  offered = known,
): string | undefined {
  const key = findUnknownKey(object, known);
  if (key === undefined) return undefined;
  return `the key "${key}"${place} is unknown. ${adviceOn(key, offered)}`;
}

/** Describes what is wrong with optional options. `group` names nested ones, such as "timeouts". */
export function optionsProblem(
  options: unknown,
  known: readonly string[],
  group?: string,
): string | undefined {
  if (options === undefined || options === null) return undefined;
  if (typeof options !== "object" || Array.isArray(options)) {
    return `${group ?? "The options"} must be an object with any of ${known.join(", ")}.`;
  }
  const key = findUnknownKey(options, known);
  if (key === undefined) return undefined;
  const prefix = group ? `${group}.` : "";
  return `Unknown option "${prefix}${key}". ${adviceOn(key, known, prefix)}`;
}

/** Throws what `optionsProblem` finds. */
export function checkOptions(options: unknown, known: readonly string[], group?: string): void {
  const problem = optionsProblem(options, known, group);
  if (problem) throw new TypeError(problem);
}

/** For a function that has no options, and was given an object after its last argument. */
export function extraOptionsProblem(name: string, [extra]: unknown[]): string | undefined {
  const [key] = typeof extra === "object" ? Object.keys(extra ?? {}) : [];
  return key && `${name} takes no options, so "${key}" would have no effect. Remove it.`;
}

export function refuseExtraOptions(name: string, extra: unknown[]): void {
  const problem = extraOptionsProblem(name, extra);
  if (problem) throw new TypeError(problem);
}

function findUnknownKey(object: unknown, known: readonly string[]): string | undefined {
  // A value of the wrong type is for the caller to describe.
  if (typeof object !== "object" || object === null || Array.isArray(object)) return undefined;
  for (const key in object) if (!known.includes(key)) return key;
  return membersOf(Object.getPrototypeOf(object)).find((key) => !known.includes(key));
}

/** A class's methods and getters, which are not enumerable. The last prototype is `Object`'s. */
function membersOf(prototype: object | null): string[] {
  const parent: object | null = prototype && Object.getPrototypeOf(prototype);
  if (!parent) return [];
  const own = Object.getOwnPropertyNames(prototype).filter((key) => key !== "constructor");
  return [...own, ...membersOf(parent)];
}

function adviceOn(key: string, known: readonly string[], prefix = ""): string {
  if (/approv/i.test(key) && known.includes("confirm"))
    return 'Write `confirm: "always"` to ask the person.';
  const meant = nearKey(key, known) ?? known.find((name) => SYNONYMS.get(name)?.test(key));
  return meant ? `Did you mean "${prefix}${meant}"?` : `Use one of ${known.join(", ")}.`;
}
