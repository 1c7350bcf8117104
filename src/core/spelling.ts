// Private names, and ordinary words that happen to be close to a key of ours.
const DELIBERATE = /^[_$]|^([bf]ind|[mt]ask|config|rateLimit|step|then|types)$/;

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

/** Describes the first misspelt key of an object. Keys that resemble no known key are accepted. */
export type SpellCheck = (object: unknown) => string | undefined;

/** `place` says where the keys are, such as " in `expect`". */
export function createSpellCheck(known: readonly string[], place = ""): SpellCheck {
  // A hook checks its declaration at every commit, so the verdict on each key is remembered.
  const verdicts = new Map<string, string | undefined>();
  return (object) => {
    if (typeof object !== "object") return undefined;
    for (const key in object) {
      if (!verdicts.has(key)) {
        const isExempt = known.includes(key) || DELIBERATE.test(key);
        verdicts.set(key, isExempt ? undefined : nearKey(key, known));
      }
      const meant = verdicts.get(key);
      // Next to the real key, `uid`, `dest` or `records` is more likely the app's own.
      if (meant && !(meant in object && (/^(id|run|desc)$/.test(meant) || key.startsWith(meant)))) {
        return `the key "${key}"${place} is unknown. Did you mean "${meant}"?`;
      }
    }
    return undefined;
  };
}
